"""The inflected forms of the pack's pivot words, so that a translation need not load the lemmatiser."""

from pathlib import Path

from glossator.indexes.languages import inflections, lemma
from glossator.indexes.records import Contents
from glossator.indexes.spelling import Spelling
from glossator.indexes.table import Table, write_table


def write_lemmas(folder: Path, contents: Contents, spelling: Spelling, code: str) -> None:
    texts = [sense.gloss for entry in contents.entries for sense in entry.senses]
    texts += [text for sentence in contents.sentences for text in (sentence.translation, sentence.gloss)]
    parts = {part for text in texts for part in text.split()}
    words = {key for part in parts for key in spelling.keys(part)}
    forms = words | inflections({lemma(word, code) for word in words}, code)
    write_table(folder / "lemmas.sqlite", ((form, lemma(form, code)) for form in sorted(forms)))


class Lemmas:
    def __init__(self, folder: Path) -> None:
        self._table = Table(folder / "lemmas.sqlite")

    def of(self, key: str) -> str:
        """The lemma of a folded word; the word itself if the pack has no form of it."""
        return self._table.get(key) or key
