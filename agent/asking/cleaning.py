"""Take the translation out of whatever a model wrapped it in."""

import re
from collections.abc import Sequence

from glossator.asking.wrapping import REMARK, without_wrapping

_TRANSLATION = r"(?:translat\w+|traducci[oó]n|traduction|tradução|correct(?:ed|ion))"
_PLEASANTRY = r"(?:sure|certainly|of course|okay|ok|claro)(?: thing)?[,.!]*"
_AFTERWORD = re.compile(rf"(?i)[\W_]*(?:{REMARK}|correction|let me know|i hope th|hope this)\b|-{{3}}")
_ASIDE = re.compile(rf"(?i)\s[(\[](?:(?:{REMARK}):|lit\.|literally\b).*[)\]]$")
_LEADING_MARK = re.compile(r"(?:>|=|→|\[s1\])\s+")
_BULLET = re.compile(r"[-•*~]\s+")
_CORRECTION = re.compile(r"(?i)[\W_]*correction\b")
_DRAFT_LABEL = re.compile(r"(?i)[*_]*(?:draft|original|suggested translation)[*_]*:[*_]*\s+")
_JOINS_AN_ECHO = r"""[.!?"”'’*_]*(?:\s+(?:[=→|–—-]|[-=]>|means:?|translates (?:to|as):?)|:)\s+"""
_SENTENCE_END = re.compile(r"[.!?…؟।]\W*(?:\s|$)|[。！？]")
_OPENS_LIKE_A_LABEL = re.compile(r"\S+(?: \S+)?:")
_OPENS_WITH_A_QUOTE = re.compile(r"""\W*["“”«»‹„「『‘—–]|'.*'\W*$""")
_QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“", "「": "」"}
_SINGLE_QUOTES = {"‘": "’", "'": "'"}


class Cleaner:
    """Knows what a model puts around a translation into one language. What the source has too is left alone."""

    def __init__(self, source_name: str, target_name: str, apostrophe_is_letter: bool) -> None:
        target = re.escape(target_name)
        task = rf"(?:{_TRANSLATION}|{target})"
        labels = [
            r"(?:(?:so|thus|therefore|putting [\w ]{0,12}together),?\s+)?"
            r"(?:(?:the|my|your|a|la|final|refined|best|corrected|revised|possible|most|likely|natural)\s+)*"
            rf"(?:{target}\s+)?{_TRANSLATION}"
            rf"(?:\s+(?:\(?{target}\)?|in|into|to|al|en|is|es|would be|text|sentence))*",
            rf"(?:{_PLEASANTRY}\s+)?(?:here(?:['’]s| it is| is| are)|aquí)\b[^:\n]{{0,60}}{task}[^:\n]{{0,60}}",
            rf"(?:in\s+)?{target}|(?:final\s+)?answer|output",
        ]
        reported = r"""the (?:\w+ )?(?:sentence|phrase|translation of) .*?(?:translates \w+|is|means):? (?=["“])"""
        self._label = re.compile(
            rf"(?i)[*_#\s]*(?:(?:{'|'.join(labels)})[*_\s]*[:：](?:[*_]{{2}}(?!\w))?\s*|{reported})"
        )
        self._preamble = re.compile(rf"(?i){_PLEASANTRY}$|#+\s|here\b.*{_TRANSLATION}")
        self._echo = re.compile(rf"(?i)[*_\s]*(?:{re.escape(source_name)}|source|original|draft)[*_]*:")
        self._quotes = _QUOTES if apostrophe_is_letter else _QUOTES | _SINGLE_QUOTES

    def translation(self, reply: str, source: str) -> str:
        lines = self._from_label([line.strip() for line in without_wrapping(reply, source).split("\n")], source)
        while any(lines[1:]) and self._is_preamble(lines[0], source):
            del lines[0]
        text = " ".join(" ".join(_before_afterword(lines, source)).split())
        return self._unquoted(_without_marks(_without_echo(text, source), source), source)

    def _from_label(self, lines: Sequence[str], source: str) -> list[str]:
        """What follows the first label; all of the reply if it has none."""
        for place, line in enumerate(lines):
            # After the corrected sentence, "Correction:" says what was changed.
            explains = _CORRECTION.match(line) and not all(
                _DRAFT_LABEL.match(above) or self._is_preamble(above, source) for above in lines[:place]
            )
            if self._label.match(line) and not explains and not _opens_alike(line, source):
                while label := self._label.match(line):
                    line = line[label.end() :]
                return [line, *lines[place + 1 :]]
        return list(lines)

    def _is_preamble(self, line: str, source: str) -> bool:
        announces = line.rstrip("*_").endswith(":") and ":" not in source
        return line in ("", source) or announces or bool(self._preamble.match(line) or self._echo.match(line))

    def _unquoted(self, text: str, source: str) -> str:
        closing = self._quotes.get(text[:1])
        if not closing or _OPENS_WITH_A_QUOTE.match(source) or not text[1:].endswith((closing, f"{closing}.")):
            return text
        inner, _, stop = text[1:].rpartition(closing)
        # In `"Go," he said, "now."` the outer marks are not a pair.
        closes_early = re.match(rf"[^{text[0]}]*\S{closing}(?!\w)", inner)
        return text if closes_early else inner.strip() + stop * inner[-1:].isalnum()


def _opens_alike(line: str, source: str) -> bool:
    """Whether what looks like a label, as in "Answer: yes", is just what the source says."""
    if line.count(":") > source.count(":"):
        return False
    (label, _, rest), (head, _, tail) = line.partition(":"), source.partition(":")
    if len(label.split()) == 1 and _OPENS_LIKE_A_LABEL.match(source):
        return True
    # By ratio, what follows the colon is nearer in length to the source's tail than to the whole source.
    is_as_long_as_the_tail = 0 < len(rest) ** 2 < len(tail) * len(source)
    return len(tail) < len(head) and is_as_long_as_the_tail


def _before_afterword(lines: Sequence[str], source: str) -> Sequence[str]:
    """A gap or a remark ends the translation, unless sentences of the source are still to come."""
    for place, line in enumerate(lines[1:], 1):
        is_remark = _AFTERWORD.match(line)
        if line and (is_remark or not lines[place - 1]):
            so_far = " ".join(lines[:place])
            is_short = len(_SENTENCE_END.findall(so_far)) < len(_SENTENCE_END.findall(source))
            fits = len(so_far) + len(line) < 2 * len(source) and not (is_remark and re.search(r":|^[(-]", line))
            if not (is_short and fits):
                return lines[:place]
    return lines


def _without_echo(text: str, source: str) -> str:
    """Without the source, where the reply has the form `source = translation`."""
    said = " ".join(source.split()).rstrip(".!?")
    start = text.find(said, 0, len(said) + 3) if said else -1
    if start < 0 or any(map(str.isalnum, text[:start])):
        return text
    joiner = re.match(_JOINS_AN_ECHO, rest := text[start + len(said) :])
    return rest[joiner.end() :] if joiner else text


def _without_marks(text: str, source: str) -> str:
    if (mark := _LEADING_MARK.match(text)) and not _LEADING_MARK.match(source):
        text = text[mark.end() :]
    if (mark := _BULLET.match(text)) and source.lstrip()[:1].isalnum():
        text = text[mark.end() :]
    if (mark := _DRAFT_LABEL.match(text)) and ":" not in source:
        text = text[mark.end() :]
    if not source.rstrip().endswith((")", "]")):
        text = _ASIDE.sub("", text)
    for emphasis in ("**", "`", "*"):
        if (
            emphasis not in source
            and text.startswith(emphasis)
            and text.endswith(emphasis)
            and text.count(emphasis) == 2
        ):
            text = text[len(emphasis) : -len(emphasis)].strip()
    return text
