"""The files of a grammar index."""

CHUNKS = "chunks.sqlite"
PARTS = "parts.sqlite"
CLUES = "clues.sqlite"
KEYWORDS = "keywords"
PROSE_VECTORS = "prose.faiss"
TOPIC_VECTORS = "topics.faiss"
TERM_VECTORS = "terms.faiss"
