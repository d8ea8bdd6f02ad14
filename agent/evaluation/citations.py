"""Tell the forms that a grammar cites from the prose around them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import regex

from glossator.indexes.languages import word_frequency
from glossator.indexes.records import Side
from glossator.indexes.spelling import letters_only

_LETTERS = r"\p{L}[\p{L}\p{M}\p{N}]*"
_WORD = regex.compile(rf"((?:[-=]|(?<!\d)){_LETTERS}(?:['’=-]{_LETTERS})*[-=]?)")
_CELL = regex.compile(r"([\n|])")
_GLOSS_FOLLOWS = regex.compile(r" ['‘“\"]")
_PROSODY = str.maketrans("", "", "ˈˌː")
# A word that is commoner than this in the book's own language is taken for prose, unless its place says otherwise.
_COMMON_IF_CITED, _COMMON = 1e-4, 2e-6


class Citations:
    """`texts` are in the language. A book is taken to be written in the pivot or in English."""

    def __init__(self, texts: Iterable[str], pivot_code: str) -> None:
        self._known = {_key(word) for text in texts for word in _WORD.findall(text)}
        self._codes = {pivot_code, "en"}

    def stretches(self, text: str, forms: Sequence[str]) -> Iterator[tuple[Side, str]]:
        """The whole text, cut into the language's words and what stands between them."""
        cited = set(map(_key, forms))
        lone = {key for key, times in Counter(map(_key, _WORD.findall(text))).items() if times == 1}
        for cell in _CELL.split(text):
            parts = _WORD.split(cell)
            start = 0
            for place in self._in_language(parts, cited, lone):
                yield Side.PIVOT, "".join(parts[start:place])
                yield Side.LANGUAGE, parts[place]
                start = place + 1
            yield Side.PIVOT, "".join(parts[start:])

    def _in_language(self, parts: Sequence[str], cited: set[str], lone: set[str]) -> list[int]:
        """The places of the language's words in one line or table cell. Words stand at the odd places."""
        keys = {place: _key(parts[place]) for place in range(1, len(parts), 2)}
        # A gloss label such as 3SG-PRS can spell a word of the language.
        known = [n for n, key in keys.items() if key in cited or (key in self._known and not parts[n].isupper())]
        sure = {n for n in known if self._frequency(parts[n]) < (_COMMON_IF_CITED if keys[n] in cited else _COMMON)}
        if len(known) == len(keys) and (sure or cited.issuperset(keys.values())):
            return known

        def stands_as_form(n: int) -> bool:
            is_beside_one = (n - 2 in sure and parts[n - 1] == " ") or (n + 2 in sure and parts[n + 1] == " ")
            is_the_only_one = keys[n] in lone and keys[n] in self._known
            return is_beside_one or is_the_only_one or _GLOSS_FOLLOWS.match(parts[n + 1]) is not None

        return [n for n in known if n in sure or (keys[n] in cited and stands_as_form(n))]

    def _frequency(self, word: str) -> float:
        return max(word_frequency(word, code) for code in self._codes)


def _key(word: str) -> str:
    """A transcription's marks of stress and length count as letters in Unicode, but are no part of the spelling."""
    return letters_only(word).translate(_PROSODY)
