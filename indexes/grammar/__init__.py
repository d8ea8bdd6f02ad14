"""Finding the passages of a grammar book that bear on a sentence or answer a question."""

from glossator.indexes.grammar.building import build_grammar
from glossator.indexes.grammar.embedding import DEFAULT_EMBEDDING_MODEL
from glossator.indexes.grammar.retrieval import Grammar, Hit

__all__ = ["DEFAULT_EMBEDDING_MODEL", "Grammar", "Hit", "build_grammar"]
