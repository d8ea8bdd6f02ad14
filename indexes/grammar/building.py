"""Building the index of a pack's grammars."""

from pathlib import Path

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.bearing import pointers
from glossator.indexes.grammar.chunks import cut_book
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Contents, Side
from glossator.indexes.rows import passage_row
from glossator.indexes.spelling import Spellings
from glossator.indexes.table import write_table


def build_grammar(
    folder: Path, contents: Contents, spellings: Spellings, model: str, vector_cache: Path, progress: Progress = silent
) -> None:
    """Write into `folder` what `Grammar` reads. The model is loaded only for text that `vector_cache` lacks."""
    if not any(passage.text.strip() for passage in contents.passages):
        write_table(folder / layout.CHUNKS, [])
        return
    # These bring in FAISS and bm25s, which neither a translation nor a pack without a book needs.
    from glossator.indexes.grammar.cache import CachedModel
    from glossator.indexes.grammar.keywords import write_keywords
    from glossator.indexes.grammar.meanings import parts_by_meaning
    from glossator.indexes.grammar.topics import embed_book

    cached = CachedModel(model, vector_cache, progress)
    parts = cut_book(contents.passages, cached.pieces)
    write_table(folder / layout.CHUNKS, ((n, passage_row(chunk)) for part in parts for n, chunk in part.chunks.items()))
    write_table(folder / layout.PARTS, enumerate(list(part.chunks) for part in parts))
    embed_book(folder, parts, cached)
    write_keywords(folder / layout.KEYWORDS, parts, spellings[Side.PIVOT])
    meant = parts_by_meaning(folder, contents.abbreviations, spellings[Side.PIVOT], cached)
    write_table(folder / layout.CLUES, pointers(parts, contents.sentences, meant, spellings[Side.LANGUAGE]))
