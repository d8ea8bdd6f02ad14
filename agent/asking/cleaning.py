"""Take the translation out of whatever a model wrapped it in."""

import re
from collections.abc import Sequence

_THOUGHT = "think|thinking|thought|reasoning|analysis|scratchpad"
# Some chat templates open the block themselves, so that only its end is in the reply.
_REASONING = re.compile(rf"\A.*</(?:{_THOUGHT})>|<(?:{_THOUGHT})>.*\Z", re.DOTALL | re.IGNORECASE)
_FENCED = re.compile(r"(?:```|~~~)(?:[\w-]*[ \t]*\n)?(.*?)(?:```|~~~|\Z)", re.DOTALL)
_TAG = re.compile(r"</?(?:translation|answer|output|result)>", re.IGNORECASE)
_TRANSLATION = r"(?:translat\w+|traducci[oó]n|traduction|tradução|correct(?:ed|ion))"
_PLEASANTRY = r"(?:sure|certainly|of course|okay|ok|claro)(?: thing)?[,.!]*"
_AFTERWORD = re.compile(
    r"[\W_]*(?:notes?|nota|explanation|breakdown|literally|gloss|alternativ\w+|let me know|i hope th|hope this)\b|-{3}",
    re.IGNORECASE,
)
_QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“", "「": "」"}
_SINGLE_QUOTES = {"‘": "’", "'": "'"}


def without_wrapping(reply: str) -> str:
    """The reply without reasoning blocks, and only what is inside its code fence if it has one."""
    text = _TAG.sub("", _REASONING.sub("", reply))
    return ("\n".join(_FENCED.findall(text)).strip() or text.replace("```", "")).strip()


class Cleaner:
    """Knows the labels that a model puts before a translation into one language."""

    def __init__(self, source_name: str, target_name: str, apostrophe_is_letter: bool) -> None:
        target = re.escape(target_name)
        adjectives = r"(?:(?:the|my|your|a|la|final|refined|best|corrected|revised|possible)\s+)*"
        label = (
            rf"{adjectives}(?:{target}\s+)?{_TRANSLATION}(?:\s+(?:\(?{target}\)?|in|into|to|al|en|is|es|text|sentence))*"
            rf"|(?:{_PLEASANTRY}\s+)?(?:here(?:'s|’s| is| are)|aquí)\b"
            rf"[^:\n]{{0,60}}(?:{_TRANSLATION}|{target})[^:\n]{{0,60}}"
            rf"|(?:in\s+)?{target}|(?:final\s+)?answer|output"
        )
        self._label = re.compile(rf"[*_#\s]*(?:{label})[*_\s]*[:：](?:[*_]{{2}}(?!\w))?\s*", re.IGNORECASE)
        self._preamble = re.compile(
            rf"{_PLEASANTRY}$|.*(?:{_TRANSLATION}|{target}).*:[*_]*$|#+\s|here\b.*{_TRANSLATION}", re.IGNORECASE
        )
        self._echo = re.compile(rf"[*_\s]*(?:{re.escape(source_name)}|source|original|draft)[*_]*:", re.IGNORECASE)
        self._quotes = _QUOTES if apostrophe_is_letter else _QUOTES | _SINGLE_QUOTES

    def translation(self, reply: str, source: str) -> str:
        lines = [line.strip() for line in without_wrapping(reply).split("\n")]
        labelled = [place for place, line in enumerate(lines) if self._label.match(line)]
        if labelled and not (":" in source and self._is_bare_word_label(lines[labelled[0]])):
            lines = lines[labelled[0] :]
            while match := self._label.match(lines[0]):
                lines[0] = lines[0][match.end() :]
        return self._unquoted(" ".join(self._first_paragraph(lines, source)), source)

    @staticmethod
    def _is_bare_word_label(line: str) -> bool:
        """Where the source has a colon too, "Answer:" may well be its translation."""
        return re.match(r"(?i)(?:answer|output|correction|correct)\s*:", line) is not None

    def _first_paragraph(self, lines: Sequence[str], source: str) -> list[str]:
        lines = list(lines)
        while any(lines[1:]) and (
            lines[0] in ("", source) or self._preamble.match(lines[0]) or self._echo.match(lines[0])
        ):
            del lines[0]
        if len(lines) == 1 and self._preamble.match(lines[0]) and lines[0].endswith(":") and ":" not in source:
            return []
        ends = (place for place, line in enumerate(lines) if place and (not line or _AFTERWORD.match(line)))
        return lines[: next(ends, None)]

    def _unquoted(self, text: str, source: str) -> str:
        """Marks around the whole reply are the model's own, unless the source has such marks too."""
        text = " ".join(text.split())
        for mark in ("**", "`", "*"):
            if mark not in source and text.startswith(mark) and text.endswith(mark) and text.count(mark) == 2:
                text = text[len(mark) : -len(mark)].strip()
        closing = self._quotes.get(text[:1])
        source_is_quoted = re.match(r"""\W*["“«„「‘]|'.*'\W*$""", source) is not None
        if closing and not source_is_quoted and len(text) > 1 and text.endswith(closing):
            inner = text[1:-1]
            # In `"Go," he said, "now."` the outer marks are not a pair.
            if not re.search(rf"^[^{text[0]}]*\S{closing}(?!\w)", inner):
                return inner.strip()
        return text
