"""Words as low-resource orthographies write them. Folding is for matching only; users see their own characters."""

import unicodedata
from collections.abc import Container, Iterator, Mapping

import regex

from glossator.indexes.records import Side

_APOSTROPHES = regex.compile("[’‘ʼʻ`´ꞌ′]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_UNSPACED_RUN = regex.compile(rf"((?:{_UNSPACED.pattern}[\p{{M}}ー]*)+)")
_GRAPHEME = regex.compile(r"\X")
_NOT_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_ACCENT = regex.compile(r"[\u0300-\u036f']")
_DOUBLED = regex.compile(r"(\p{L})(?=\1)")
_LONGEST_UNSPACED_WORD = 12


def fold(text: str) -> str:
    """Ignore case, composed or decomposed accents, and the shapes of apostrophes and of g, which IPA fonts set as ɡ."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return _APOSTROPHES.sub("'", unicodedata.normalize("NFC", text.lower().replace("ɡ", "g")))


def letters_only(text: str) -> str:
    """What is left when case, spacing and punctuation are ignored: the test for a leaked sentence."""
    return _NOT_LETTER.sub("", fold(text))


def loosened(key: str) -> str:
    """A folded word without what writers most often differ in: accents, apostrophes and doubled letters."""
    return _DOUBLED.sub("", _ACCENT.sub("", unicodedata.normalize("NFD", key)))


def is_unspaced(text: str) -> bool:
    """Whether the text has a script that puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


class Spelling:
    """How one side of a pack is cut into words and matched.

    In the language, an apostrophe at the edge of a word is a letter (`'wihl`, `esz'`) and a hyphen joins; in the
    pivot they are a quotation mark and a break. Scripts without spaces are cut at the longest of `headwords`.
    """

    def __init__(
        self,
        side: Side = Side.LANGUAGE,
        word_characters: str = "",
        equivalences: Mapping[str, str] | None = None,
        headwords: Container[str] = frozenset(),
    ) -> None:
        letter = rf"[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{regex.escape(word_characters, special_only=False)}]"
        if side is Side.LANGUAGE:
            mark = r"['’‘′\p{Sk}]"
            word = rf"{mark}?{letter}(?:{letter}|{mark}|(?<!\d)\+|(?<!\d)[-=:·](?={mark}?\p{{L}}))*"
        else:
            word = rf"{letter}+(?:['’]{letter}+)*"
        self._word = regex.compile(word)
        self._headwords = headwords
        self._equivalents = {fold(old): fold(new) for old, new in (equivalences or {}).items()}
        self._equivalent = regex.compile(r"\L<old>", old=list(self._equivalents))

    def fold(self, text: str) -> str:
        """The form under which text is matched, with the pack's spelling equivalences applied."""
        if not self._equivalents:
            return fold(text)
        return self._equivalent.sub(lambda match: self._equivalents[match[0]], fold(text))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each word."""
        if not is_unspaced(text):
            yield from (match.span() for match in self._word.finditer(text))
            return
        start = 0
        for position, part in enumerate(_UNSPACED_RUN.split(text)):
            found = self._longest_matches(part) if position % 2 else self.spans(part)
            yield from ((start + left, start + right) for left, right in found)
            start += len(part)

    def words(self, text: str) -> list[str]:
        """The words as written."""
        if is_unspaced(text):
            return [text[start:end] for start, end in self.spans(text)]
        return self._word.findall(text)

    def keys(self, text: str) -> list[str]:
        """The words, folded: one for each of `words(text)`."""
        words = self.words(text)
        return self.fold("\n".join(words)).split("\n") if words else []

    def _longest_matches(self, run: str) -> Iterator[tuple[int, int]]:
        edges = [0, *(match.end() for match in _GRAPHEME.finditer(run))]
        first = 0
        while first < len(edges) - 1:
            longer = range(min(first + _LONGEST_UNSPACED_WORD, len(edges) - 1), first + 1, -1)
            last = next((n for n in longer if self.fold(run[edges[first] : edges[n]]) in self._headwords), first + 1)
            yield edges[first], edges[last]
            first = last


Spellings = Mapping[Side, Spelling]
