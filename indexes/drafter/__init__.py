"""The offline drafter, a phrase-based translator, and the lexicon induced by the same word alignment."""

from glossator.indexes.drafter.drafter import Drafter
from glossator.indexes.drafter.lexicon import Induced, InducedLexicon
from glossator.indexes.drafter.training import train_drafter

__all__ = ["Drafter", "Induced", "InducedLexicon", "train_drafter"]
