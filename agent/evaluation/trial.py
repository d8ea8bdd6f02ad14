"""A test set, and a pack that is fit to be tested on it."""

import os
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from glossator.evaluation.cipher import Cipher, encipher
from glossator.evaluation.leaks import Leaks, without_leaks
from glossator.evaluation.near_copies import NearCopies
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.progress import Progress
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.records import Origin, Sentence, Side
from glossator.indexes.spelling import letters_only
from glossator.translator import Translator

_HELD_OUT_SHARE, _MOST_HELD_OUT = 10, 200
_FEWEST_WORDS = 3
_CANDIDATES_EACH = 3


def read_test(
    pack: Pack, path: str | os.PathLike[str], pivot_path: str | os.PathLike[str] | None = None
) -> list[Sentence]:
    """A file in any sentence format, or two aligned files."""
    path = Path(path)
    sentences = pack.read_sentences(path, Path(pivot_path) if pivot_path else None)
    if not sentences:
        raise GlossatorError(f"{path}: no translated sentences were found. `glossator inspect` shows how it is read.")
    if not pivot_path:
        return sentences
    # The reader has checked the pair, but it tidies lines and drops half-empty ones, which would change a score.
    pairs = list(zip(read_lines(path), read_lines(Path(pivot_path)), strict=False))
    while not any(pairs[-1]):
        pairs.pop()
    return [Sentence(*pair, Origin(path.name, number)) for number, pair in enumerate(pairs, 1)]


def read_lines(path: Path) -> list[str]:
    return [line.rstrip() for line in read_text(path)[0].removesuffix("\n").split("\n")]


def hold_out(translator: Translator, count: int | None, seed: int) -> list[Sentence]:
    """A seeded sample of the pack's own sentences, no two alike: by default a tenth, up to 200."""
    pack = translator.pack
    distinct = list({letters_only(sentence.text): sentence for sentence in pack.corpus}.values())
    count = count or min(len(distinct) // _HELD_OUT_SHARE, _MOST_HELD_OUT)
    if not 0 < count <= len(distinct) // 2:
        raise GlossatorError(
            f"{pack.folder}: its {len(distinct)} sentences are too few to hold out {count or 'a tenth'}. "
            "Give a test set with --test, or a --limit of at most half of them."
        )
    random.Random(seed).shuffle(distinct)
    # Many of a dictionary's examples are mere phrases, so those come last.
    distinct.sort(key=lambda sentence: len(pack.spellings[Side.LANGUAGE].words(sentence.text)) < _FEWEST_WORDS)
    unseen = [sentence for sentence in distinct if not _was_trained_on(translator, sentence)]
    candidates = (unseen or distinct)[: _CANDIDATES_EACH * count]
    return sorted(candidates, key=NearCopies(pack).has_one_of)[:count]


@dataclass(frozen=True)
class Trial:
    """The translator has the pack that methods may see. It and `test` are enciphered if there is a `cipher`."""

    translator: Translator
    test: Sequence[Sentence]
    leaks: Leaks
    cipher: Cipher | None = None

    def aligned(self, name: str, texts: Sequence[str], side: Side, count: int) -> list[str]:
        """The first `count` of another system's translations from `side`, made to match the test set."""
        has_one_for_each = len(texts) >= len(self.test) and not any(texts[len(self.test) :])
        if not (has_one_for_each or len(texts) == count):
            raise GlossatorError(
                f"{name}: it has {len(texts)} lines, and the test set has {len(self.test)} sentences. "
                "Give one line for each; `glossator inspect` shows whether any of the test file's were skipped."
            )
        return [self.cipher.on(side.other, text) if self.cipher else text for text in texts[:count]]


def prepare(
    translator: Translator,
    test: Sequence[Sentence],
    *,
    cipher_seed: int | None,
    keep_leaks: bool,
    uses_grammar: bool,
    progress: Progress,
) -> Trial:
    """Indexes are built again only if something must be hidden, and the book is then left out unless it is used."""
    _check_drafter(translator, () if keep_leaks else test, cipher_seed is not None)
    pack = translator.pack
    whole = pack.contents()
    clean, leaks = without_leaks(whole, test)
    contents = whole if keep_leaks else clean
    if not uses_grammar:
        contents = replace(contents, passages=[])
    if cipher_seed is not None:
        pack, test, cipher = encipher(pack, test, cipher_seed, contents, progress)
        return Trial(replace(translator, pack=pack), test, leaks, cipher)
    if not keep_leaks and (leaks.sentences or leaks.entries or (leaks.passages and uses_grammar)):
        pack = pack.with_contents(contents, progress=progress)
    return Trial(replace(translator, pack=pack), test, leaks)


def _check_drafter(translator: Translator, test: Sequence[Sentence], is_enciphered: bool) -> None:
    """What a neural model has learnt cannot be taken out of it, or enciphered."""
    if translator.neural is None:
        return
    name = translator.neural.name
    if is_enciphered:
        raise GlossatorError(f"{name} cannot read enciphered text. Give its translations with --draft or --system.")
    if seen := sum(_was_trained_on(translator, sentence) for sentence in test):
        raise GlossatorError(
            f"{name} was trained on {seen} of the {len(test)} test sentences. "
            "Train it again with `glossator finetune PACK --test FILE`, or accept the leak with --keep-leaks."
        )


def _was_trained_on(translator: Translator, sentence: Sentence) -> bool:
    neural = translator.neural
    return neural is not None and any(neural.was_trained_on(sentence.on(side)) for side in Side)
