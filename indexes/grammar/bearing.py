"""Working out, at build time, which parts of a book each clue points to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import regex

from glossator.indexes.grammar.chunks import Part
from glossator.indexes.grammar.clues import QUOTED, form_clues, gloss_clues
from glossator.indexes.records import Origin, Passage, Sentence
from glossator.indexes.spelling import Spelling

_LABEL = regex.compile(r"\b\d?\p{Lu}{2,}\b")
# Where a book has no italics, a form shows by its hyphen or by the meaning quoted after it.
_UNMARKED_FORM = regex.compile(r"(?<!\S)(?:[-=]\p{L}\S*|\S+[-=](?= )|\S+(?= [‘'“]\w))")
# Weights are in examples: a clue in a heading counts as much as eight examples that have it.
_IN_PROSE = 1.5
_IN_HEADING = 8.0
_IN_MEANING = 8.0
# One example in a part may have a word by chance, and a clue that is seldom seen says little about any part.
_CHANCE_EXAMPLES = 0.6
_DOUBT = 5.0
# A long part mentions more things without being about them.
_LENGTH_POWER = 0.3
_WEAKEST_SHARE = 0.005

# A part, the chunk of it to show, and how strongly the clue points there.
Pointer = tuple[int, int, float]


def pointers(
    parts: Sequence[Part], sentences: Iterable[Sentence], meant: Mapping[str, Mapping[int, float]], spelling: Spelling
) -> Iterator[tuple[str, list[Pointer]]]:
    """Each clue's pointers. `meant` gives, for a gloss, the parts whose topic is near its meaning, and how near."""
    examples = defaultdict(list)
    for sentence in sentences:
        examples[sentence.origin].append(sentence)
    weights: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    first_mentions: dict[tuple[str, int], int] = {}
    lengths = [0.0] * len(parts)
    for number, part in enumerate(parts):
        for clue, chunk, weight in _mentions(part, examples, spelling):
            weights[clue][number] += weight
            lengths[number] += weight
            first_mentions.setdefault((clue, number), chunk)
    for clue, near in meant.items():
        for number, nearness in near.items():
            weights[clue][number] += _IN_MEANING * nearness
    typical = sum(lengths) / len(parts) or 1.0
    damping = [(length / typical + _LENGTH_POWER) ** -_LENGTH_POWER for length in lengths]
    openings = [_opening(part) for part in parts]
    for clue, by_part in sorted(weights.items()):
        total = sum(by_part.values()) + _DOUBT
        shares = {number: weight / total for number, weight in by_part.items() if weight >= _WEAKEST_SHARE * total}
        yield clue, [(n, first_mentions.get((clue, n), openings[n]), share * damping[n]) for n, share in shares.items()]


def _opening(part: Part) -> int:
    """The chunk that introduces the part's topic."""
    return next(iter(part.prose or part.chunks))


def _mentions(
    part: Part, examples: Mapping[Origin, Sequence[Sentence]], spelling: Spelling
) -> Iterator[tuple[str, int, float]]:
    """Each clue in a part with a chunk to show for it, prose first, and a weight."""
    cited = set()
    has_italics = any(chunk.forms for chunk in part.prose.values())
    for number, chunk in part.prose.items():
        forms = chunk.forms if has_italics else _UNMARKED_FORM.findall(chunk.text)
        clues = form_clues(forms, spelling) | gloss_clues(QUOTED.findall(chunk.text) + _LABEL.findall(chunk.text))
        cited |= clues
        yield from ((clue, number, _IN_PROSE) for clue in clues)
    opening, heading = _opening(part), part.headings[-1:]
    if part.prose:
        # A heading's words are forms of the language only where the text cites them as such.
        for clue in (form_clues(heading, spelling) & cited) | gloss_clues(heading):
            yield clue, opening, _IN_HEADING
    shown = Counter(
        clue
        for chunk in part.chunks.values()
        if chunk.is_example
        for clue in _example_clues(chunk, examples.get(chunk.origin, ()), spelling)
    )
    yield from ((clue, opening, count - _CHANCE_EXAMPLES) for clue, count in shown.items())


def _example_clues(example: Passage, sentences: Sequence[Sentence], spelling: Spelling) -> set[str]:
    forms = [*example.forms, *(f"{sentence.text} {sentence.morphemes}" for sentence in sentences)]
    return form_clues(forms, spelling) | gloss_clues(f"{one.gloss} {one.translation.lower()}" for one in sentences)
