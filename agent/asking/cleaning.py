"""Take the translation out of whatever a model wrapped it in."""

import re
from collections.abc import Sequence

_THOUGHT = "think|thinking|thought|reasoning|analysis|scratchpad"
# Some chat templates open the block themselves, so that only its end is in the reply.
_REASONING = re.compile(rf"(?is)\A.*</(?:{_THOUGHT})>|<(?:{_THOUGHT})>.*\Z")
_FENCED = re.compile(r"(?s)(?:```|~~~)(?:[\w-]*[ \t]*\n)?(.*?)(?:```|~~~|\Z)")
_TAG = re.compile(r"(?i)</?(?:translation|answer|output|result)>")
_TRANSLATION = r"(?:translat\w+|traducci[oó]n|traduction|tradução|correct(?:ed|ion))"
_PLEASANTRY = r"(?:sure|certainly|of course|okay|ok|claro)(?: thing)?[,.!]*"
_REMARK = r"notes?|nota|explanation|breakdown|literally|gloss|alternativ\w+"
_AFTERWORD = re.compile(rf"(?i)[\W_]*(?:{_REMARK}|let me know|i hope th|hope this)\b|-{{3}}")
_ASIDE = re.compile(rf"(?i)\s[(\[](?:{_REMARK}):.*[)\]]$")
_LEADING_MARK = re.compile(r"(?:>|=|→|\[s1\])\s+")
_OPENS_LIKE_A_LABEL = re.compile(r"\S+(?: \S+)?:")
_OPENS_WITH_A_QUOTE = re.compile(r"""\W*["“«„「‘]|'.*'\W*$""")
_QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“", "「": "」"}
_SINGLE_QUOTES = {"‘": "’", "'": "'"}


def without_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply)


def without_wrapping(reply: str) -> str:
    """The reply without reasoning blocks, and only what is inside its code fence if it has one."""
    text = _TAG.sub("", without_reasoning(reply))
    return ("\n".join(_FENCED.findall(text)).strip() or text.replace("```", "")).strip()


class Cleaner:
    """Knows what a model puts around a translation into one language. What the source has too is left alone."""

    def __init__(self, source_name: str, target_name: str, apostrophe_is_letter: bool) -> None:
        target = re.escape(target_name)
        task = rf"(?:{_TRANSLATION}|{target})"
        labels = [
            rf"(?:(?:the|my|your|a|la|final|refined|best|corrected|revised|possible)\s+)*(?:{target}\s+)?{_TRANSLATION}"
            rf"(?:\s+(?:\(?{target}\)?|in|into|to|al|en|is|es|text|sentence))*",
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
        lines = self._from_label([line.strip() for line in without_wrapping(reply).split("\n")], source)
        while any(lines[1:]) and self._is_preamble(lines[0], source):
            del lines[0]
        end = next((n for n, line in enumerate(lines) if n and (not line or _AFTERWORD.match(line))), None)
        return self._unquoted(_without_marks(" ".join(" ".join(lines[:end]).split()), source), source)

    def _from_label(self, lines: Sequence[str], source: str) -> list[str]:
        """What follows the first label; all of the reply if it has none."""
        for place, line in enumerate(lines):
            # "Answer: yes" may be just what the source says.
            if self._label.match(line) and not (
                _opens_alike(line, source) and len(line.partition(":")[0].split()) == 1
            ):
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
    return bool(_OPENS_LIKE_A_LABEL.match(source)) and line.count(":") <= source.count(":")


def _without_marks(text: str, source: str) -> str:
    if (mark := _LEADING_MARK.match(text)) and not _LEADING_MARK.match(source):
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
