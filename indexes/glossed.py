"""The dictionary that is implicit in interlinear lines: each glossed stem, with what it was glossed as."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from glossator.indexes.morphology import morphemes_of
from glossator.indexes.records import Entry, Origin, Sense, Sentence
from glossator.indexes.spelling import Spelling

_MOST_SENSES = 3


def glossed_stems(sentences: Sequence[Sentence], spelling: Spelling) -> list[Entry]:
    glosses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    origins: dict[str, Origin] = {}
    for sentence in sentences:
        for morpheme in morphemes_of(sentence, spelling):
            meaning = " ".join(part for part in morpheme.gloss.split(".") if not part.isupper())
            if morpheme.is_stem and any(map(str.isalpha, meaning)):
                glosses[morpheme.form][meaning] += 1
                origins.setdefault(morpheme.form, sentence.origin)
    return [
        Entry(form, tuple(Sense(gloss) for gloss, _ in counts.most_common(_MOST_SENSES)), origins[form])
        for form, counts in glosses.items()
    ]
