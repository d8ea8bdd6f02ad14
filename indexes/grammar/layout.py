"""The files of a grammar index."""

CHUNKS = "chunks.sqlite"
CLUES = "clues.sqlite"
PROSE_VECTORS = "prose.faiss"
HEADING_VECTORS = "headings.faiss"
KEYWORDS = "keywords"
