"""A seeded letter substitution that makes a language new to a model, and leaves its grammar as it was."""

import random
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from glossator.evaluation.citations import Citations
from glossator.indexes.pack import Pack
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Contents, Entry, Passage, Sense, Sentence, Side
from glossator.indexes.spelling import fold

_VOWELS = "aeiouаеиоуыэюяαεηιουω"
# A shorter name, such as Ga or Even, is also found inside other words.
_SHORTEST_UNMISTAKABLE_NAME = 5


class Cipher:
    """Each letter becomes another of its kind. Case, accents, digits, apostrophes and punctuation stay."""

    def __init__(self, language: str, texts: Iterable[str], seed: int = 0) -> None:
        letters = set(unicodedata.normalize("NFD", fold("".join([string.ascii_lowercase, language, *texts]))))
        kinds = defaultdict(list)
        for letter in sorted(letter for letter in letters if unicodedata.category(letter) in ("Ll", "Lo")):
            kinds[_kind(letter)].append(letter)
        pairs: dict[str, str] = {}
        for kind, alike in kinds.items():
            random.Random(f"{seed} {kind}").shuffle(alike)
            pairs.update(zip(alike, alike[1:] + alike[:1], strict=True))
        pairs["ɡ"] = pairs["g"]  # They match as one letter, and must go on doing so.
        self._table = str.maketrans(pairs | {old.upper(): new.upper() for old, new in pairs.items() if _has_case(old)})
        name = regex.escape(language)
        self._name = regex.compile(f"(?i){name}" if len(language) >= _SHORTEST_UNMISTAKABLE_NAME else rf"\b{name}\b")

    def __call__(self, text: str) -> str:
        substituted = unicodedata.normalize("NFD", text).translate(self._table)
        return unicodedata.normalize("NFC", substituted) if unicodedata.is_normalized("NFC", text) else substituted

    def on(self, side: Side, text: str) -> str:
        """Text in the language is enciphered whole. In the pivot, only the language's name is."""
        return self(text) if side is Side.LANGUAGE else self._nameless(text)

    def sentence(self, sentence: Sentence) -> Sentence:
        text, translation = self(sentence.text), self._nameless(sentence.translation)
        return Sentence(text, translation, sentence.origin, self(sentence.morphemes), self._nameless(sentence.gloss))

    def entry(self, entry: Entry) -> Entry:
        senses = (Sense(self._nameless(s.gloss), s.part_of_speech, self._nameless(s.definition)) for s in entry.senses)
        variants = tuple(map(self, entry.variants))
        return replace(entry, headword=self(entry.headword), senses=tuple(senses), variants=variants)

    def passage(self, passage: Passage, citations: Citations) -> Passage:
        text, section = (
            "".join(self.on(side, stretch) for side, stretch in citations.stretches(whole, passage.forms))
            for whole in (passage.text, passage.origin.section)
        )
        forms = tuple(map(self, passage.forms))
        return replace(passage, text=text, origin=replace(passage.origin, section=section), forms=forms)

    def _nameless(self, text: str) -> str:
        return self._name.sub(lambda match: self(match[0]), text)


def _has_case(letter: str) -> bool:
    return letter.upper() != letter and letter.upper().lower() == letter


def _kind(letter: str) -> tuple[object, ...]:
    """Like goes to like, so that words can still be pronounced and take about as many tokens."""
    return *unicodedata.name(letter, "").split()[:2], letter.isascii(), letter in _VOWELS, _has_case(letter)


class Enciphered(NamedTuple):
    pack: Pack
    test: list[Sentence]
    cipher: Cipher


def encipher(
    pack: Pack, test: Sequence[Sentence], seed: int = 0, contents: Contents | None = None, progress: Progress = silent
) -> Enciphered:
    """A stand-in for the pack, under another name, and the test set to match. `contents` replace the pack's own."""
    plain, settings = contents or pack.contents(), pack.settings
    texts = [text for sentence in (*plain.sentences, *test) for text in (sentence.text, sentence.morphemes)]
    texts += [form for entry in plain.entries for form in (entry.headword, *entry.variants)]
    texts += [form for passage in plain.passages if passage.is_example for form in passage.forms]
    cipher = Cipher(pack.language, texts, seed)
    citations = Citations(texts if plain.passages else (), pack.manifest.pivot_code)
    hidden = Contents(
        [cipher.entry(entry) for entry in plain.entries],
        [cipher.sentence(sentence) for sentence in plain.sentences],
        [cipher.passage(passage, citations) for passage in plain.passages],
        {label: cipher.on(Side.PIVOT, meaning) for label, meaning in plain.abbreviations.items()},
    )
    spelling = {cipher(old): cipher(new) for old, new in settings.spelling.items()}
    settings = replace(settings, language=cipher(pack.language), spelling=spelling)
    return Enciphered(pack.with_contents(hidden, settings, progress), list(map(cipher.sentence, test)), cipher)
