"""SLoW's way to a dictionary: a model glosses translated sentences, word by word."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

import regex

from glossator.asking.asker import Asker
from glossator.asking.checks import ending_cause
from glossator.asking.ordered import in_order
from glossator.indexes.atomic import replacing
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.indexes.spelling import Spelling, fold
from glossator.prompts.request import Message
from glossator.prompts.tokens import count_tokens
from glossator.translation import NO_REPLY

_LABEL = regex.compile(r"(?i)\bdictionary\W{0,2}:")
_GLOSSED = regex.compile(r"(?<![^()\n])([^()\n]++)\(((?:[^()\n]|\([^()\n]*+\))++)\)")
_MOST_MEANINGS = 3
_LONGEST_MEANING = 80


@dataclass(frozen=True, slots=True)
class Glossed:
    """A sentence's words, each with the meaning that the model gave it; or the cause of there being none."""

    sentence: Sentence
    words: Sequence[tuple[str, str]] = ()
    cause: str = ""


def with_new_words(sentences: Iterable[Sentence], spelling: Spelling) -> Iterator[Sentence]:
    """The sentences that have a word which none before them had: the rest would be paid for and add little."""
    seen: set[str] = set()
    for sentence in sentences:
        if not seen.issuperset(keys := spelling.keys(sentence.text)):
            seen.update(keys)
            yield sentence


def gloss(pack: Pack, asker: Asker, sentences: Iterable[Sentence]) -> Iterator[Glossed]:
    wording = Template((files("glossator.prompts") / "glossing.txt").read_text(encoding="utf-8").strip())

    def ask(sentence: Sentence) -> Glossed:
        names = {"language": pack.language, "pivot": pack.pivot}
        prompt = wording.substitute(names, text=sentence.text, translation=sentence.translation)
        expected = 3 * count_tokens(f"{sentence.text} {sentence.translation}")
        cause = NO_REPLY
        for reply in asker.replies([Message(role="user", content=prompt)], expected):
            words = list(glossed_words(reply.text, sentence.text, pack.spellings[Side.LANGUAGE]))
            if not (cause := ending_cause(reply) or ("" if words else "the reply glossed none of its words")):
                return Glossed(sentence, words)
        return Glossed(sentence, cause=cause)

    return in_order(ask, iter(sentences), asker.concurrency)


def glossed_words(reply: str, text: str, spelling: Spelling) -> Iterator[tuple[str, str]]:
    """Each `word (meaning)` of a reply, unless the sentence has no such word or phrase."""
    sentence = f" {' '.join(spelling.keys(text))} "
    for form, given in _GLOSSED.findall(_LABEL.split(reply)[-1]):
        # A spreadsheet would take a meaning that starts with one of these signs for a formula.
        meaning = " ".join(given.split()).lstrip("=+-@ ")
        if f" {' '.join(spelling.keys(form))} " in sentence and 0 < len(meaning) <= _LONGEST_MEANING:
            yield " ".join(spelling.words(form)), meaning


def dictionary_of(glossed: Iterable[Glossed]) -> dict[str, list[str]]:
    """Each word's commonest meanings. A word keeps a capital only if it was never seen without one."""
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    written: dict[str, str] = {}
    for word, meaning in (pair for sentence in glossed for pair in sentence.words):
        meanings[fold(word)][fold(meaning)] += 1
        for text in (word, meaning):
            if text.islower() or fold(text) not in written:
                written[fold(text)] = text
    return {
        written[key]: [written[m] for m, _ in meanings[key].most_common(_MOST_MEANINGS)] for key in sorted(meanings)
    }


def write_dictionary(path: Path, dictionary: dict[str, list[str]]) -> None:
    # The byte-order mark tells Excel that this is UTF-8.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        rows = ([word, "; ".join(meanings), "model"] for word, meanings in dictionary.items())
        csv.writer(file, "excel-tab").writerows([["headword", "gloss", "made by"], *rows])
