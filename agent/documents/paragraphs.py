"""Running text, translated sentence by sentence with the text before as context."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from glossator.documents.lines import split_lines
from glossator.indexes.spelling import is_unspaced
from glossator.prompts.request import Line
from glossator.translation import Translation

_CONTEXT_CHARACTERS = 240
_SHORTEST_WRAPPED_LINE = 50
_FINISHED = re.compile(r"[.!?…:。！？؟।][\"'’”»)]*$")
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")


class Paragraphs:
    """Each paragraph comes out as one line. `code` is the source language's, for its abbreviations."""

    def __init__(self, text: str, code: str = "") -> None:
        from sentencex import segment

        self.lines: list[Line] = []
        self._layout: list[tuple[str, int]] = []
        before = ""
        for number, paragraph in _unwrapped(split_lines(text)):
            body = paragraph[item.end() :] if (item := _LIST_ITEM.match(paragraph)) else paragraph.lstrip()
            sentences = [sentence for part in segment(code, body) if (sentence := part.strip())]
            self._layout.append((paragraph[: len(paragraph) - len(body)], len(sentences)))
            for sentence in sentences:
                self.lines.append(Line(number, sentence, context=before))
                before = _tail(f"{before} {sentence}".lstrip())

    def render(self, results: Iterable[Translation], suffix: str) -> Iterator[bytes]:
        remaining = iter(results)
        for lead, count in self._layout:
            texts = [result.text or f"[not translated: {result.source}]" for result in islice(remaining, count)]
            joiner = "" if all(text.endswith(("。", "！", "？")) for text in texts) else " "
            yield f"{lead}{joiner.join(texts)}\n".encode()


def _unwrapped(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each paragraph or blank line, with the number of its first line."""
    start = 0
    for place, line in enumerate(lines, 1):
        if place == len(lines) or not _runs_on(line.strip(), lines[place]):
            joiner = "" if is_unspaced(line[:1]) else " "
            yield start + 1, joiner.join([lines[start].rstrip(), *(part.strip() for part in lines[start + 1 : place])])
            start = place


def _runs_on(line: str, following: str) -> bool:
    if not line or not following.strip() or _LIST_ITEM.match(following) or _FINISHED.search(line):
        return False
    return len(line) >= _SHORTEST_WRAPPED_LINE or following.lstrip()[0].islower()


def _tail(text: str) -> str:
    cut = text[-_CONTEXT_CHARACTERS:]
    return cut if cut == text else cut.partition(" ")[2] or cut
