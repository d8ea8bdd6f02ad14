"""LaTeX: a main file, a lone chapter, or a book's folder.

No library expands a book's own macros, and its glosses are written with them, so this is a small TeX: `tokens` reads
the source and `macros` expands it; `characters`, `structure` and `examples` carry out the commands that are left.
"""

from glossator.indexes.books.latex import characters, structure
from glossator.indexes.books.latex.files import Files
from glossator.indexes.books.latex.macros import Expander
from glossator.indexes.books.latex.state import COMMANDS, State
from glossator.indexes.books.lines import Book
from glossator.indexes.sources import Source


def read(source: Source) -> Book:
    files = Files(source)
    state = State(Expander(files))
    while (token := state.expander.take()) or state.footnotes:
        if not token:
            structure.end_everything(state)
        elif token in COMMANDS:
            COMMANDS[token](state, token)
        elif token.startswith("\\"):
            characters.other_command(state, token)
        else:
            state.write(token)
    return Book(
        state.page.finish(), list(files.opened), files.encoding, state.expander.skipped, state.expander.abbreviations
    )
