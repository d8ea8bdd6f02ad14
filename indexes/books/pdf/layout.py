"""What each row of a PDF is: running head, heading, footnote, table row, or a line of a paragraph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from glossator.indexes.books import printed
from glossator.indexes.books.examples import NUMBER
from glossator.indexes.books.lines import Kind, Line, plain
from glossator.indexes.books.pdf.rows import Row
from glossator.indexes.books.pdf.tiers import mark_tiers
from glossator.indexes.records import Origin

Pages = Sequence[Sequence[Row]]
_LONGEST_HEADING = 120


def lay_out(pages: Pages, file: str) -> list[Line]:
    sizes: Counter[float] = Counter()
    for row in (row for page in pages for row in page):
        sizes[row.font.size] += len(row.words)
    body_size = sizes.most_common(1)[0][0]
    offset = _page_offset(pages)
    pages = [[part for row in page for part in _split_run_in(row)] for page in _without_margins(pages)]
    leading = _leading(pages, body_size)
    placed: list[tuple[Row, Line]] = []
    footnotes: list[tuple[Row, Line]] = []
    for number, page in enumerate(pages, 1):
        printed_number = number - offset if number > offset else number
        lines = [Line(row.text, Origin(file, n, page=printed_number)) for n, row in enumerate(page, 1)]
        _classify(page, lines, body_size, leading)
        split = _footnotes_from(page, body_size)
        placed += zip(page[:split], lines, strict=False)
        footnotes += zip(page[split:], lines[split:], strict=True)
        # Footnotes wait for a page that ends a sentence, so that they do not cut an example in two.
        if number == len(pages) or (split and printed.ends_sentence(lines[split - 1].text)):
            placed += footnotes
            footnotes = []
    rows, lines = [row for row, _ in placed], [line for _, line in placed]
    _join_pages(lines)
    _rank_headings(rows, lines)
    mark_tiers(rows, lines)
    return list(_whole_headings(lines))


def _edges(page: Sequence[Row]) -> list[Row]:
    upright = [row for row in page if not row.font.turn]
    by_height = sorted(upright, key=lambda row: row.baseline)
    return by_height if len(by_height) < 2 else [by_height[0], by_height[-1]]


def _page_offset(pages: Pages) -> int:
    """How far the printed page numbers lag behind the file's own count."""
    offsets = Counter(
        number - int(text)
        for number, page in enumerate(pages, 1)
        for row in _edges(page)
        for text in {plain(row.words[0].text), plain(row.words[-1].text)}
        if text.isdecimal() and len(text) < 5
    )
    return next((offset for offset, count in offsets.most_common(1) if count > len(pages) / 2), 0)


def _without_margins(pages: Pages) -> Pages:
    """Drop the first or last row where, at that height, most pages have a number or a line seen on other pages."""
    heights = defaultdict(list)
    for page in pages:
        for row in _edges(page):
            heights[round(row.baseline)].append(plain(row.text))
    margins = set()
    for height, texts in heights.items():
        heads = Counter("" if printed.PAGE_NUMBER.fullmatch(text) else text.strip("0123456789 ") for text in texts)
        if sum(count for head, count in heads.items() if count > 1 or not head) > 0.6 * len(texts):
            margins.add(height)
    dropped = {id(row) for page in pages for row in _edges(page) if round(row.baseline) in margins}
    return [[row for row in page if id(row) not in dropped] for page in pages]


def _split_run_in(row: Row) -> list[Row]:
    """Part a numbered bold heading from the paragraph that starts on its line."""
    if not row.words[0].font.bold or printed.section_depth(plain(row.text)) < 2:
        return [row]
    end = next((n for n, word in enumerate(row.words) if n > 1 and word.opens_cell and not word.font.bold), 0)
    if not end:
        return [row]
    return [replace(row, words=row.words[:end], font=row.words[0].font), replace(row, words=row.words[end:])]


def _leading(pages: Pages, body_size: float) -> float:
    steps = [
        a.baseline - b.baseline for page in pages for a, b in pairwise(page) if a.font.size == b.font.size == body_size
    ]
    return median(steps) if steps else body_size


def _footnotes_from(page: Sequence[Row], body_size: float) -> int:
    start = len(page)
    while start and page[start - 1].font.size < 0.93 * body_size:
        start -= 1
    return start or len(page)


def _classify(page: Sequence[Row], lines: Sequence[Line], body_size: float, leading: float) -> None:
    right = max((row.right for row in page), default=0)
    for position, (row, line) in enumerate(zip(page, lines, strict=True)):
        above = page[position - 1]
        step = above.baseline - row.baseline if position else 2 * leading
        is_set_off = not 0 < step < 1.25 * leading * max(1, row.font.size / body_size)
        is_indented = row.left > above.left + 0.5 * body_size and not NUMBER.match(above.text)
        ends_short = above.right < right - 4 * body_size
        line.opens = is_set_off or (printed.ends_sentence(above.text) and (is_indented or ends_short))
        number = NUMBER.match(line.text)
        if _is_heading(row, body_size, is_set_off):
            line.kind, line.opens = Kind.HEADING, is_set_off
        elif position and not is_set_off and lines[position - 1].kind is Kind.HEADING and row.font.bold:
            line.kind, line.opens = Kind.HEADING, False
        elif "\t" in line.text[number.end() if number else 0 :]:
            line.kind = Kind.ROW
            line.opens &= not position or lines[position - 1].kind is not Kind.ROW
        elif not is_set_off and position and NUMBER.match(above.text):
            line.opens = False


def _is_heading(row: Row, body_size: float, is_set_off: bool) -> bool:
    text = plain(row.text)
    if len(text) > _LONGEST_HEADING or not any(map(str.isalpha, text)):
        return False
    depth = printed.section_depth(text)
    if row.font.size > 1.08 * body_size:
        return True
    if not is_set_off or row.font.size < body_size or text.endswith((".", ",", ";")):
        return False
    return depth >= (1 if row.font.bold else 2) and row.text.count("\t") <= 1


def _join_pages(lines: Sequence[Line]) -> None:
    for above, line in pairwise(lines):
        if line.origin.line == 1 and Kind.HEADING not in (above.kind, line.kind):
            line.opens = printed.ends_sentence(above.text) or above.kind is not line.kind


def _rank_headings(rows: Sequence[Row], lines: Sequence[Line]) -> None:
    """A heading's level is its number's depth or, with no number, that of the headings of its size."""
    headings = [(row.font.size, line) for row, line in zip(rows, lines, strict=True) if line.kind is Kind.HEADING]
    numbered = {size for size, line in headings if printed.section_depth(plain(line.text))}
    sizes = numbered or {size for size, _ in headings}
    for size, line in headings:
        line.level = printed.section_depth(plain(line.text)) or 1 + sum(other > size for other in sizes)


def _whole_headings(lines: Sequence[Line]) -> Iterator[Line]:
    heading = None
    for line in lines:
        if line.kind is not Kind.HEADING:
            heading = None
        elif heading and not line.opens and not printed.section_depth(plain(line.text)):
            heading.text += " " + line.text
            continue
        else:
            heading = line
        yield line
