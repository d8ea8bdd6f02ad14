"""Finding the passages of a grammar book that bear on a sentence or answer a question."""

from glossator.indexes.grammar.building import build_grammar
from glossator.indexes.grammar.retrieval import Grammar, Hit

__all__ = ["Grammar", "Hit", "build_grammar"]
