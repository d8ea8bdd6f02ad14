"""Cutting words into stems and affixes, and glossing them."""

from glossator.indexes.morphology.analyser import Analyser
from glossator.indexes.morphology.analysis import Analysis, Morpheme
from glossator.indexes.morphology.interlinear import morphemes_of

__all__ = ["Analyser", "Analysis", "Morpheme", "morphemes_of"]
