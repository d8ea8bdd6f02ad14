"""The signs that a message speaks about language instead of being a text to translate."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from glossator.indexes.languages import word_frequency
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_FLAGS = re.IGNORECASE | re.DOTALL
_QUOTED = re.compile(r"[\"“«`*]\s*([^\"“”«»`*]{1,80}?)\s*[\"”»`*]|(?<!\w)['‘]([^'‘’]{1,80})['’](?!\w)")
_AFFIX = re.compile(r"(?<![\w=-])(?:[-=][^\W\d_]+[-=]?|[^\W\d_]+[-=])(?![\w=-])")
_EVERYDAY_WORD = 1e-4
_SHORTEST_PIECED_WORD = 5


class Cues:
    """The patterns of cues.toml for English and for one pivot."""

    def __init__(self, pivot_code: str, names: tuple[str, ...]) -> None:
        tables = [_TABLES[code] for code in dict.fromkeys([pivot_code, "en"]) if code in _TABLES]
        name = f"(?:{'|'.join(map(re.escape, names))})"
        self._patterns = {cue: [p.replace("{name}", name) for t in tables for p in t[cue]] for cue in _TABLES["en"]}

    @staticmethod
    def of(pack: Pack) -> Cues:
        return _cues(pack.manifest.pivot_code, (pack.language, pack.pivot))

    def match(self, cue: str, text: str) -> re.Match[str] | None:
        """The cue as the whole text."""
        return next(filter(None, (re.fullmatch(pattern, text, _FLAGS) for pattern in self._patterns[cue])), None)

    def find(self, cue: str, text: str) -> re.Match[str] | None:
        """The cue as whole words anywhere."""
        return re.search(rf"\b{self._any(cue)}\b", text, _FLAGS)

    def without(self, cue: str, text: str) -> str:
        return re.sub(rf"\b{self._any(cue)}\b", "", text, flags=_FLAGS).strip()

    def after(self, cue: str, text: str) -> str | None:
        """What follows the cue, if the text opens with it."""
        found = re.match(rf"{self._any(cue)}(?:(?<!\w)|(?!\w))", text, _FLAGS)
        return text[found.end() :] if found else None

    def _any(self, cue: str) -> str:
        return f"(?:{'|'.join(self._patterns[cue])})"


_cues = cache(Cues)


def quoted(text: str) -> list[str]:
    return [double or single for double, single in _QUOTED.findall(text)]


def unquoted(text: str) -> str:
    """The text without the quotation marks round all of it."""
    found = re.fullmatch(r"[\"“«]\s*([^\"“”«»]+?)\s*[\"”»][.?]?|['‘]([^'‘’]+)['’]", text.strip())
    return (found[1] or found[2]) if found else text.strip()


def cited_forms(pack: Pack, text: str) -> list[str]:
    """The affixes and words of the language that stand in a text in the pivot. Names and loans are in both."""
    affixes = _AFFIX.findall(text)
    plain = _QUOTED.sub(lambda found: f" {found[1] or found[2]} ", _AFFIX.sub(" ", text))
    lookup, pivot = pack.lookup, pack.spellings[Side.PIVOT]
    words = []
    for report in lookup.words(plain, Side.LANGUAGE):
        keys = pivot.keys(report.word)
        frequency = min((word_frequency(key, pack.manifest.pivot_code) for key in keys), default=1)
        if report.is_phrase or frequency > _EVERYDAY_WORD or all(lookup.is_attested(k, Side.PIVOT) for k in keys):
            continue
        is_pieced = report.has_evidence and not frequency and len(report.key) >= _SHORTEST_PIECED_WORD
        if not report.key.isdigit() and (lookup.is_attested(report.key, Side.LANGUAGE) or is_pieced):
            words.append(report.word)
    return [*affixes, *words]
