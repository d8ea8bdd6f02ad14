import pytest

from glossator.indexes.books import read_book
from glossator.indexes.sources import Hints, Source


@pytest.fixture
def read(tmp_path):
    """Save some text under a name in the book's folder, and read it."""

    def read(name, text, pivot="English"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return read_book(Source(path), Hints(pivot=pivot))

    return read


@pytest.fixture
def mined():
    """A reading's sentences as (text, morphemes, gloss, translation)."""
    return lambda reading: [(s.text, s.morphemes, s.gloss, s.translation) for s in reading.contents.sentences]


@pytest.fixture
def texts():
    return lambda reading: [passage.text for passage in reading.contents.passages]
