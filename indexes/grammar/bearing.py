"""Working out, at build time, which parts of a book each clue points to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import regex

from glossator.indexes.grammar.chunks import Chunk
from glossator.indexes.grammar.clues import form_clues, gloss_clues
from glossator.indexes.records import Origin, Sentence
from glossator.indexes.spelling import Spelling

_QUOTED_OR_LABEL = regex.compile(r"(?<!\w)[‘'`“«][^‘’'“”«»]{1,40}[’'”»]|\b\d?\p{Lu}{2,}\b")
W = {
    "prose": 1.0,
    "heading": 4.0,
    "example": 1.0,
    "discount": 0.6,
    "meaning": 2.0,
    "prior": 3.0,
    "power": 0.7,
    "size": 0.0,
    "transl": 1.0,
}
_WEAKEST = 0.005

Pointer = tuple[int, int, float]


def pointers(
    chunks: Sequence[Chunk],
    sentences: Sequence[Sentence],
    meant: Mapping[str, Mapping[int, float]],
    spelling: Spelling,
) -> Iterator[tuple[str, list[Pointer]]]:
    """For each clue, the parts that dwell on it: the part, the chunk to show, and the clue's share."""
    examples: dict[Origin, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        examples[sentence.origin].append(sentence)
    openings: dict[int, int] = {}
    for number, chunk in sorted(enumerate(chunks), key=lambda pair: not pair[1].is_prose):
        openings.setdefault(chunk.part, number)
    told = defaultdict(Counter)
    shown = defaultdict(Counter)
    for number, chunk in enumerate(chunks):
        passage = chunk.passage
        if passage.is_example:
            ex = examples[passage.origin]
            clues = form_clues([*passage.forms, *(f"{s.text} {s.morphemes}" for s in ex)], spelling)
            clues |= gloss_clues(f"{s.gloss} {s.translation.lower() if W['transl'] else ''}" for s in ex)
            for clue in clues:
                shown[clue][chunk.part] += 1
        elif chunk.is_prose:
            for clue in form_clues(passage.forms, spelling) | gloss_clues(_QUOTED_OR_LABEL.findall(passage.text)):
                told[clue][number] += W["prose"]
    for number in openings.values():
        heading = chunks[number].passage.origin.section.rpartition(" > ")[2]
        for clue in form_clues([heading], spelling) | gloss_clues([heading]):
            told[clue][number] += W["heading"]
    for clue, near in meant.items():
        for number, closeness in near.items():
            told[clue][number] += W["meaning"] * closeness
    for clue in sorted({*told, *shown}):
        weights = Counter({part: W["example"] * (n - W["discount"]) for part, n in shown[clue].items()})
        best = {}
        for number, weight in told[clue].most_common():
            weights[chunks[number].part] += weight
            best.setdefault(chunks[number].part, number)
        total = weights.total() + W["prior"]
        yield (
            clue,
            [
                (part, best.get(part, openings[part]), round((w / total) ** W["power"], 4))
                for part, w in weights.items()
                if w / total >= _WEAKEST
            ],
        )
