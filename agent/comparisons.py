"""SLoW's comparisons that choose entries by what a translation with no dictionary gets wrong."""

from collections.abc import Sequence
from dataclasses import replace

from glossator.indexes.errors import GlossatorError
from glossator.indexes.spelling import Spelling
from glossator.pipeline import Pipeline
from glossator.prompts.methods import method_named
from glossator.prompts.request import Line


def _baseline(pipeline: Pipeline, lines: Sequence[Line]) -> list[str]:
    vanilla = replace(pipeline, method=method_named("slow:vanilla"), correcting=False)
    return [result.text for result in vanilla.run([Line(line.number, line.source) for line in lines])]


def _with_missed(lines: Sequence[Line], right: Sequence[str], got: Sequence[str], spelling: Spelling) -> list[Line]:
    missed = (
        frozenset(spelling.keys(wanted)) - set(spelling.keys(text)) for wanted, text in zip(right, got, strict=True)
    )
    return [replace(line, differing=words) for line, words in zip(lines, missed, strict=True)]


def differing_in_round_trip(pipeline: Pipeline, lines: Sequence[Line]) -> list[Line]:
    """The lines, each with the source words that do not survive translation there and back."""
    there = [Line(line.number, text) for line, text in zip(lines, _baseline(pipeline, lines), strict=True)]
    back = _baseline(replace(pipeline, side=pipeline.side.other), there)
    return _with_missed(lines, [line.source for line in lines], back, pipeline.pack.spellings[pipeline.side])


def differing_in_translation(pipeline: Pipeline, lines: Sequence[Line], references: Sequence[str]) -> list[Line]:
    """The lines, each with the words of its reference that the baseline misses."""
    return _with_missed(lines, references, _baseline(pipeline, lines), pipeline.pack.spellings[pipeline.side.other])


def with_differences(pipeline: Pipeline, lines: Sequence[Line]) -> Sequence[Line]:
    """The lines as the pipeline's method needs them."""
    variant = pipeline.method.variant
    if not variant.startswith("differ-in") or all(line.differing is not None for line in lines):
        return lines
    if variant == "differ-in-translation":
        raise GlossatorError(f"The method {pipeline.method.name} needs references. Use it in `glossator evaluate`.")
    return differing_in_round_trip(pipeline, lines)
