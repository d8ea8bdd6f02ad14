"""Sentences that a pack has again in another spelling or wording, as when a book and a dictionary quote one text.

They cannot be told from minimal pairs, which are fair evidence, so they are avoided and counted but never removed.
"""

from rapidfuzz import fuzz, process

from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.indexes.spelling import letters_only

_PERCENT_ALIKE = 85


class NearCopies:
    def __init__(self, pack: Pack) -> None:
        self._fold = pack.spellings[Side.LANGUAGE].fold
        self._letters = {letters_only(sentence.text): self._as_matched(sentence) for sentence in pack.corpus}

    def has_one_of(self, sentence: Sentence) -> bool:
        """The sentence itself does not count: it is a plain leak."""
        alike = process.extract(
            self._as_matched(sentence), self._letters, scorer=fuzz.ratio, score_cutoff=_PERCENT_ALIKE, limit=2
        )
        return any(key != letters_only(sentence.text) for _, _, key in alike)

    def _as_matched(self, sentence: Sentence) -> str:
        return letters_only(self._fold(sentence.text))
