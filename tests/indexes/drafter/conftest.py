import pytest

from glossator.indexes.drafter.drafter import Drafter
from glossator.indexes.drafter.lexicon import InducedLexicon
from glossator.indexes.drafter.training import train_drafter
from glossator.indexes.morphology import Analyser
from glossator.indexes.morphology.training import train_analyser
from glossator.indexes.records import Entry, Origin, Sense, Sentence, Side
from glossator.indexes.spelling import Spelling

HERE = Origin("made-up.txt")


class Trained:
    """A drafter and its lexicon. Sentences are tuples of a `Sentence`'s lines; a dictionary maps headword to gloss."""

    def __init__(self, folder, sentences=(), dictionary=(), spelling=None):
        sentences = [Sentence(text, translation, HERE, *lines) for text, translation, *lines in sentences]
        entries = [Entry(headword, (Sense(gloss),), HERE) for headword, gloss in dict(dictionary).items()]
        spellings = {Side.LANGUAGE: spelling or Spelling(), Side.PIVOT: Spelling(Side.PIVOT)}
        self.folder = folder / "drafter"
        self.folder.mkdir()
        train_analyser(folder, sentences, entries, spellings[Side.LANGUAGE])
        analyser = Analyser(folder, spellings[Side.LANGUAGE])
        train_drafter(self.folder, sentences, entries, spellings, analyser)
        self.drafter, self.lexicon = Drafter(self.folder, spellings, analyser), InducedLexicon(self.folder)

    def to_pivot(self, text, fixed=()):
        return self.drafter.draft(text, Side.LANGUAGE, dict(fixed))

    def from_pivot(self, text, fixed=()):
        return self.drafter.draft(text, Side.PIVOT, dict(fixed))


@pytest.fixture(scope="session")
def train(tmp_path_factory):
    return lambda *records, **options: Trained(tmp_path_factory.mktemp("trained"), *records, **options)


@pytest.fixture(scope="session")
def verb_final_sentences():
    """A made-up language that puts its verb last. In no sentence does the dog see anyone."""
    nouns = {"tamu": "dog", "kiro": "woman", "pesh": "bird", "lon": "child", "wadi": "hunter", "gu'e": "goat"}
    verbs = {"senik": "sees", "morak": "follows", "dulek": "hears", "bafok": "feeds"}
    return [
        (f"{one.capitalize()} {other} {verb}.", f"The {nouns[one]} {verbs[verb]} the {nouns[other]}.")
        for one in nouns
        for other in nouns
        for verb in verbs
        if one != other and (one, verb) != ("tamu", "senik")
    ]


@pytest.fixture(scope="session")
def verb_final(train, verb_final_sentences):
    return train(verb_final_sentences)
