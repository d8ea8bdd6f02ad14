"""The characters on a page, with their places and fonts."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium
import regex

_ITALIC_FLAG = 64
_ITALIC_NAME = regex.compile(r"(?i)ital|obli|[-_]it\b|cmti")
_BOLD_NAME = regex.compile(r"(?i:bold|black|demi|cmbx)|_R[BZ]|O[BZ]\b")
# PDFium reports a hyphen at the end of a line as a control character.
_SPELLINGS = {2: "-", 0xFFFE: "-", 0xAD: "-"} | {
    c: unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)
}
# Old Adobe fonts keep small capitals and old-style figures among the private characters.
_SPELLINGS |= {0xF700 + c: chr(c).upper() for c in (*range(0x30, 0x3A), *range(0x61, 0x7B))}


@dataclass(frozen=True, slots=True)
class Font:
    """`turn` counts quarter turns, for tables set sideways."""

    name: str
    size: float
    italic: bool
    bold: bool
    turn: int


@dataclass(slots=True)
class Glyph:
    """`left`, `right` and `baseline` are measured as the text runs. `after_space` is in the file's own order."""

    text: str
    left: float
    right: float
    baseline: float
    width: float
    height: float
    font: Font
    order: int
    after_space: bool


def glyphs_on(page: pypdfium2.PdfPage) -> list[Glyph]:
    text_page = page.get_textpage()
    handle = text_page.raw
    x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
    advance = pdfium.FS_RECTF()
    fonts: dict[bytes, Font] = {}
    glyphs: list[Glyph] = []
    after_space = False
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        text = _SPELLINGS.get(code) or chr(min(code, 0x10FFFF))
        if text.isspace() or not text.isprintable():
            after_space = True
            continue
        piece = bytes(pdfium.FPDFText_GetTextObject(handle, index))
        font = fonts.get(piece) or fonts.setdefault(piece, _font(handle, index))
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, index, advance)
        pdfium.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        width, height = right.value - left.value, top.value - bottom.value
        if font.turn == 0:
            place = x.value, advance.right, y.value, width, height
        elif font.turn == 1:
            place = y.value, advance.top, -x.value, height, width
        elif font.turn == 2:
            place = -x.value, -advance.left, -y.value, width, height
        else:
            place = -y.value, -advance.bottom, x.value, height, width
        glyphs.append(Glyph(text, *place, font, len(glyphs), after_space))
        after_space = False
    return glyphs


def _font(handle: pdfium.FPDF_TEXTPAGE, index: int) -> Font:
    buffer, flags, matrix = ctypes.create_string_buffer(128), ctypes.c_int(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetFontInfo(handle, index, buffer, len(buffer), flags)
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    name = buffer.value.decode("latin-1")
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.a, matrix.b)
    turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
    italic = bool(flags.value & _ITALIC_FLAG or _ITALIC_NAME.search(name))
    return Font(name, round(size, 1) or 1.0, italic, bool(_BOLD_NAME.search(name)), turn)


class SmallCapitals:
    """Tells small capitals, which a PDF reports as lower case, by their shapes.

    A b, d or p no taller than an x gives its word away. The shapes of that word's other letters are then known too.
    """

    _TALL = frozenset("bdfghiklpty")
    _X_HEIGHT = 0.56  # of the font's size, at most

    def __init__(self) -> None:
        self._votes: Counter[tuple[str, str, float, float]] = Counter()

    def restore(self, glyphs: Sequence[Glyph]) -> None:
        words = self._words(glyphs)
        shapes = [[self._shape(glyph) for glyph in word] for word in words]
        for word_shapes in shapes:
            if short := [height < self._X_HEIGHT for text, _, _, height in word_shapes if text in self._TALL]:
                for shape in word_shapes:
                    self._votes[shape] += 1 if all(short) else -1
        for word, word_shapes in zip(words, shapes, strict=True):
            votes = [self._votes[shape] for shape in word_shapes]
            if max(votes) > 0 and min(votes) >= 0:
                for glyph in word:
                    glyph.text = glyph.text.upper()

    @staticmethod
    def _words(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
        words: list[list[Glyph]] = []
        for is_lower, run in groupby(glyphs, lambda glyph: glyph.text.islower()):
            for position, glyph in enumerate(run if is_lower else ()):
                if not position or glyph.after_space:
                    words.append([])
                words[-1].append(glyph)
        return words

    @staticmethod
    def _shape(glyph: Glyph) -> tuple[str, str, float, float]:
        size = glyph.font.size
        return glyph.text, glyph.font.name, round(glyph.width / size, 2), round(glyph.height / size, 2)
