"""Searching a book, at build time, for what each gloss label means: NEG leads to the sections on negation."""

from collections.abc import Mapping
from pathlib import Path

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.cache import CachedModel
from glossator.indexes.grammar.clues import gloss_clues
from glossator.indexes.grammar.keywords import KeywordIndex, question_keywords
from glossator.indexes.grammar.leipzig import LEIPZIG_LABELS
from glossator.indexes.grammar.vectors import VectorIndex
from glossator.indexes.spelling import Spelling

_PARTS_FOR_A_MEANING = 3
# Keywords make up for the embedding model, which knows little of terms such as `ergative`.
_KEYWORD_WEIGHT = 0.5
_UNRELATED = 0.2


def parts_by_meaning(
    folder: Path, abbreviations: Mapping[str, str], spelling: Spelling, model: CachedModel
) -> dict[str, dict[int, float]]:
    """For the clue of each label, and of its meaning spelt out, the parts on that topic and how near they are."""
    meanings = {}
    for label, meaning in [*LEIPZIG_LABELS.items(), *abbreviations.items()]:
        for name in (label.upper(), label, meaning.lower()):
            if len(clues := gloss_clues([name])) == 1:
                meanings[clues.pop()] = meaning.lower()
    topics, keywords = VectorIndex(folder / layout.TOPIC_VECTORS), KeywordIndex(folder / layout.KEYWORDS)
    vectors = model.query_vectors(list(meanings.values()), "Embedding gloss labels")
    found = {}
    for (clue, meaning), vector in zip(meanings.items(), vectors, strict=True):
        by_keyword = _KEYWORD_WEIGHT * keywords.scores(question_keywords(meaning, spelling))
        nearness = {
            part: cosine + float(by_keyword[part]) - _UNRELATED for part, cosine in topics.nearest(vector).items()
        }
        best = sorted(nearness, key=lambda part: -nearness[part])[:_PARTS_FOR_A_MEANING]
        found[clue] = {part: nearness[part] for part in best if nearness[part] > 0}
    return found
