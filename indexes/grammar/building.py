"""Building the index of a pack's grammars."""

from pathlib import Path

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.bearing import pointers
from glossator.indexes.grammar.chunks import cut_book
from glossator.indexes.grammar.clues import gloss_clues
from glossator.indexes.grammar.leipzig import LEIPZIG_LABELS
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Contents, Side
from glossator.indexes.spelling import Spellings
from glossator.indexes.table import write_table

_NEIGHBOURS = 8
_FAR = 0.4


def build_grammar(
    folder: Path, contents: Contents, spellings: Spellings, model: str, vector_cache: Path, progress: Progress = silent
) -> None:
    """Write into `folder` what `Grammar` reads. The model is loaded only for text that `vector_cache` lacks."""
    from glossator.indexes.grammar.cache import CachedModel
    from glossator.indexes.grammar.keywords import write_keywords
    from glossator.indexes.grammar.vectors import VectorIndex

    cached = CachedModel(model, vector_cache, progress)
    chunks = cut_book(contents.passages, cached.pieces)
    write_table(folder / layout.CHUNKS, enumerate(chunks))
    if not chunks:
        return
    meanings = LEIPZIG_LABELS | contents.abbreviations
    queries = cached.query_vectors(list(meanings.values()), "Embedding gloss labels")
    prose = {n: chunk.passage.text for n, chunk in enumerate(chunks) if chunk.is_prose}
    openings = {chunks[n].part: n for n in reversed(prose)}
    headings = {
        n: heading
        for n in openings.values()
        if (heading := ": ".join(chunks[n].passage.origin.section.split(" > ")[-2:]))
    }
    indexes = []
    for name, texts, label in (
        (layout.PROSE_VECTORS, prose, "passages"),
        (layout.HEADING_VECTORS, headings, "headings"),
    ):
        index = VectorIndex.of(
            cached.passage_vectors(list(texts.values()), f"Embedding {label}"), list(texts), queries.shape[1]
        )
        index.write(folder / name)
        indexes.append(index)
    meant = {}
    for label, query in zip(meanings, queries, strict=True):
        clues = gloss_clues([label])
        if len(clues) == 1:
            near = meant[clues.pop()] = {}
            for index in indexes:
                for n, cosine in index.nearest(query, _NEIGHBOURS).items():
                    if cosine > _FAR:
                        near[n] = near.get(n, 0) + (cosine - _FAR) / (1 - _FAR)
    write_table(folder / layout.CLUES, pointers(chunks, contents.sentences, meant, spellings[Side.LANGUAGE]))
    write_keywords(folder / layout.KEYWORDS, [chunk.passage for chunk in chunks], spellings[Side.PIVOT])
