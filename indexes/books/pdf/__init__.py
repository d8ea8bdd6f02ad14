"""PDF with a text layer: `glyphs` reads the characters, `rows` puts them in lines, `layout` says what each line is."""

import pypdfium2

from glossator.indexes.books import printed
from glossator.indexes.books.lines import Book, check_size
from glossator.indexes.books.pdf.glyphs import SmallCapitals, glyphs_on
from glossator.indexes.books.pdf.layout import lay_out
from glossator.indexes.books.pdf.rows import Row, rows_of
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin, Skipped
from glossator.indexes.sources import Source

MEGABYTES = 500
PAGES = 3000
_LEAST_TEXT = 20  # characters on a page that is more than a picture with a page number


def read(source: Source) -> Book:
    path = source.path
    check_size(path, path.stat().st_size, MEGABYTES)
    try:
        with pypdfium2.PdfDocument(path) as document:
            if len(document) > PAGES:
                raise GlossatorError(f"{path}: over the limit of {PAGES} pages. Split it into volumes.")
            pages, scans = _pages(document)
    except pypdfium2.PdfiumError as error:
        raise GlossatorError(f"{path}: not a readable PDF, or locked with a password. Save a new copy.") from error
    if len(scans) > 0.8 * len(pages) or not any(pages):
        raise GlossatorError(f"{path}: this PDF is a scan with no text. Run OCR on it first, such as with ocrmypdf.")
    lines = list(printed.without_contents(lay_out(pages, path.name)))
    printed.mend_hyphens(lines)
    skipped = [Skipped(Origin(path.name, page=page), "a picture with no text: run OCR to read it") for page in scans]
    return Book(lines, [path], skipped=skipped)


def _pages(document: pypdfium2.PdfDocument) -> tuple[list[list[Row]], list[int]]:
    """Each page's rows, and the numbers of the pages that are only pictures."""
    small_capitals = SmallCapitals()
    pages, scans = [], []
    for number, page in enumerate(document, 1):
        glyphs = glyphs_on(page)
        small_capitals.restore(glyphs)
        pages.append(rows_of(glyphs))
        if len(glyphs) < _LEAST_TEXT and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
            scans.append(number)
        page.close()
    return pages, scans
