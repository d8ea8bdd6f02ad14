import pytest

from glossator.indexes.readers import read
from glossator.indexes.sources import Hints, Source


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def reading_of(write):
    """Reads a file for a Swahili-English pack, and checks that the fields chosen give the same result again."""

    def reading_of(name, content, role=None, pivot="English", words="", pivot_path=None, **fields):
        hints = Hints("Swahili", pivot, frozenset(words.split()))
        path = write(name, content)
        reading = read(Source(path, role, pivot_path, fields=fields), hints)
        assert read(Source(path, role, pivot_path, reading.format, fields=reading.fields), hints) == reading
        return reading

    return reading_of


@pytest.fixture
def pairs_of(reading_of):
    """Each sense as (headword, gloss), then each sentence as (text, translation)."""

    def pairs_of(*arguments, **options):
        contents = reading_of(*arguments, **options).contents
        senses = [(entry.headword, sense.gloss) for entry in contents.entries for sense in entry.senses]
        return senses + [(sentence.text, sentence.translation) for sentence in contents.sentences]

    return pairs_of
