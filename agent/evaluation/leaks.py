"""Keep a test set out of everything that a method can see."""

from collections.abc import Sequence

from glossator.indexes.records import Contents, Sentence, Side
from glossator.indexes.spelling import letters_only


def without_leaks(contents: Contents, test: Sequence[Sentence]) -> tuple[Contents, int]:
    """The records that give no test sentence away, and how many did."""
    hidden = {letters_only(sentence.on(side)) for sentence in test for side in Side} - {""}
    leaked = {s for s in contents.sentences if not hidden.isdisjoint(letters_only(s.on(side)) for side in Side)}
    places = {sentence.origin for sentence in leaked}
    sentences = [sentence for sentence in contents.sentences if sentence not in leaked]
    passages = [passage for passage in contents.passages if passage.origin not in places]
    return Contents(contents.entries, sentences, passages, contents.abbreviations), len(leaked)
