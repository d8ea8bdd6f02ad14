"""SLoW's comparisons that choose entries by what a translation with no dictionary gets wrong."""

from collections.abc import Sequence
from dataclasses import replace

from glossator.indexes.errors import GlossatorError
from glossator.indexes.spelling import Spelling
from glossator.pipeline import Pipeline
from glossator.prompts.methods import method_named
from glossator.prompts.request import Line
from glossator.translation import NO_REPLY


def _baseline(pipeline: Pipeline, lines: Sequence[Line]) -> list[str | None]:
    """Translations with no dictionary. None stands for a reply that a batch has yet to bring."""
    vanilla = replace(pipeline, method=method_named("slow:vanilla"), correcting=False)
    results = vanilla.run([Line(line.number, line.source) for line in lines])
    return [None if result.cause == NO_REPLY else result.text for result in results]


def _with_missed(
    lines: Sequence[Line], right: Sequence[str], got: Sequence[str | None], spelling: Spelling
) -> list[Line]:
    return [
        line if text is None else replace(line, differing=frozenset(spelling.keys(wanted)) - set(spelling.keys(text)))
        for line, wanted, text in zip(lines, right, got, strict=True)
    ]


def differing_in_round_trip(pipeline: Pipeline, lines: Sequence[Line]) -> list[Line]:
    """The lines, each with the source words that do not survive translation there and back."""
    there = _baseline(pipeline, lines)
    back = _baseline(
        replace(pipeline, side=pipeline.side.other), [Line(n, text or "") for n, text in enumerate(there, 1)]
    )
    got = [None if first is None else second for first, second in zip(there, back, strict=True)]
    return _with_missed(lines, [line.source for line in lines], got, pipeline.pack.spellings[pipeline.side])


def differing_in_translation(pipeline: Pipeline, lines: Sequence[Line], references: Sequence[str]) -> list[Line]:
    """The lines, each with the words of its reference that the baseline misses."""
    return _with_missed(lines, references, _baseline(pipeline, lines), pipeline.pack.spellings[pipeline.side.other])


def with_differences(pipeline: Pipeline, lines: Sequence[Line]) -> Sequence[Line]:
    """The lines as the pipeline's method needs them."""
    if not pipeline.method.needs_baseline or all(line.differing is not None for line in lines):
        return lines
    if pipeline.method.variant == "differ-in-translation":
        raise GlossatorError(f"The method {pipeline.method.name} needs references. Use it in `glossator evaluate`.")
    return differing_in_round_trip(pipeline, lines)
