"""A book's list of abbreviations, set as a table, a list or running text under a heading that names it."""

from collections.abc import Container, Iterator, Sequence

import regex

from glossator.indexes.books.lines import ITALIC, Kind, Line, plain, without_subscripts

_ABBREVIATIONS = regex.compile(r"(?i)abbrevia|abr[eé]via|abkürz|afkorting|singkatan|сокращен|略語|缩略|notational")
_GLOSSES = regex.compile(r"(?i)\b(?:gloss(?:es|ing)|glos[ae]s|interlinear)\b")
_GRAMMATICAL = regex.compile(r"(?i)(?:gloss?|grammatical|morph)[^>]*$")
_LABEL = r"[\p{L}\d][\p{L}\d.:/>_]{0,11}"
_CELLS = regex.compile(r"\s{2,}|\t")
_ITEM = regex.compile(rf"(?:[-•*] )?({_LABEL}?)(?: ?[=:] ?| [-–—] | (?=(?:\S+ ?){{1,6}}+$))(\S.*)")
_LIST_BREAK = regex.compile(r"[;,:] (?=[\p{Lu}\d][\p{Lu}\d.]{0,11} ?[ =:] ?\S)")
_MEANING = regex.compile(r"[‘'\"(]?[\p{L}\d]{2}.{0,80}")


def find_abbreviations(blocks: Sequence[Sequence[Line]]) -> dict[str, str]:
    """Each label, in capitals, with its meaning. A label that is listed twice means what the list of glosses says."""
    sections = {block[0].origin.section for block in blocks}
    named = {section for section in sections if _ABBREVIATIONS.search(section) or _GLOSSES.search(section)}
    lists = [block for block in blocks if block[0].origin.section in named or _ABBREVIATIONS.search(block[0].text)]
    found: dict[str, str] = {}
    for block in sorted(lists, key=lambda block: not _GRAMMATICAL.search(block[0].origin.section)):
        for label, meaning in _in_block(block):
            found.setdefault(label, meaning)
    return found


def with_capitals(gloss: str, labels: Container[str]) -> str:
    """One word's gloss with its labels in capitals again: small capitals saved as text turn to lower case."""
    pieces = regex.findall(r"\p{L}+", gloss)
    # In "top-loc" one piece must be the stem, whatever the list says.
    stem = pieces[0] if len(pieces) > 1 and gloss[0].isalpha() and all(p.upper() in labels for p in pieces) else ""
    found = {piece for piece in pieces if len(piece) > 1 and piece != stem and piece.upper() in labels}
    return regex.sub(r"\p{L}+", lambda piece: piece[0].upper() if piece[0] in found else piece[0], gloss)


def _in_block(block: Sequence[Line]) -> Iterator[tuple[str, str]]:
    texts = [without_subscripts(line.text).strip() for line in block if line.kind in (Kind.PROSE, Kind.ROW)]
    running = _LIST_BREAK.split(plain(" ".join(texts)))
    for text in running if len(running) > max(len(texts), 2) else texts:
        if len(cells := _CELLS.split(text)) > 1:
            yield from _in_cells([plain(cell) for cell in cells if not cell.startswith(ITALIC) or cell is cells[0]])
        # Outside a table, only its capitals tell a label from the first word of a sentence.
        elif (item := _ITEM.fullmatch(plain(text))) and _is_label(item[1]) and _MEANING.fullmatch(item[2]):
            yield item[1], item[2].rstrip(".,;")


def _in_cells(cells: list[str]) -> Iterator[tuple[str, str]]:
    """A row may hold two lists side by side, or the morpheme beside its label."""
    starts = [n for n, cell in enumerate(cells[:-1]) if _is_label(cell)]
    if not starts and cells[0].islower() and _is_label(cells[0].upper()):
        starts = [0]
    for start, end in zip(starts, [*starts[1:], len(cells)], strict=False):
        if meaning := next(filter(_MEANING.fullmatch, cells[start + 1 : end]), ""):
            yield cells[start].upper(), meaning


def _is_label(text: str) -> bool:
    return text in ("1", "2", "3") or (text.isupper() and regex.fullmatch(_LABEL, text) is not None)
