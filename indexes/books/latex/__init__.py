"""LaTeX: a main file, a lone chapter, or a book's folder.

No library expands a book's own macros, and its glosses are written with them, so this is a small TeX: `tokens` reads
the source, `macros` expands it, and `typesetter` turns the commands that are left into lines.
"""

from glossator.indexes.books.latex.files import Files
from glossator.indexes.books.latex.macros import Expander
from glossator.indexes.books.latex.typesetter import Typesetter
from glossator.indexes.books.lines import Book
from glossator.indexes.sources import Source


def read(source: Source) -> Book:
    files = Files(source)
    expander = Expander(files, Typesetter.COMMANDS)
    lines = Typesetter(expander).run()
    return Book(lines, list(files.opened), files.encoding, expander.skipped)
