"""One side of the training text as arrays of numbers."""

from array import array
from collections.abc import Iterable

import numpy as np

from glossator.indexes.drafter.rows import Array, best_of_each
from glossator.indexes.drafter.tokens import has_capital, is_copied, is_mark, token_key, tokenise
from glossator.indexes.drafter.units import units_of
from glossator.indexes.morphology import Analyser
from glossator.indexes.spelling import Spelling

BOUNDARY = 0
"""The number of the empty token that ends every line."""


class Corpus:
    """Lines laid end to end: first the sentences, then the dictionary's phrases.

    `tokens` gives the number of each token in the text; `keys`, `written`, `counts`, `copied`, `is_mark` and
    `unit_counts` are indexed by that number. `units` does the same for each unit in the text, with `exact`, `general`
    and `is_stem`; `token_of` is that unit's place in `tokens`.
    """

    def __init__(self, lines: Iterable[str], sentences: int, spelling: Spelling, analyser: Analyser | None) -> None:
        forms, text = _number_forms(lines, spelling)
        numbers: dict[str, int] = {}
        token_of_form = np.array([numbers.setdefault(token_key(form, spelling), len(numbers)) for form in forms])
        self.keys = list(numbers)
        self.tokens = token_of_form.astype(np.int32)[text]
        self.token_starts = np.append(0, np.flatnonzero(self.tokens == BOUNDARY) + 1)
        self.sentences = sentences
        self.sentence_tokens = self.tokens[: self.token_starts[sentences]]
        self.counts = np.bincount(self.sentence_tokens, minlength=len(self.keys))
        self._choose_written_forms(forms, token_of_form, text)
        self.copied = np.array([not form or is_copied(form) for form in self.written])
        self.is_mark = np.array([is_mark(form) for form in self.written])
        self._cut_into_units(analyser)

    def _choose_written_forms(self, forms: list[str], token_of_form: Array, text: Array) -> None:
        """Take each token as it is most often written where no sentence begins, so that only names have capitals."""
        capitals = np.array([has_capital(form) for form in forms])
        line_capitals = capitals[text[self.token_starts[:-1]]]
        self.capitalises = _mostly(line_capitals[: self.sentences])
        initial = np.array([not form or (is_mark(form) and is_copied(form)) for form in forms])[np.roll(text, 1)]
        initial[len(self.sentence_tokens) :] &= _mostly(line_capitals[self.sentences :])
        inside = np.bincount(text[~initial], minlength=len(forms))
        usual = best_of_each(token_of_form, inside).tolist()
        self.written = [forms[n] if inside[n] else forms[n].lower() for n in usual]
        never_lower = np.flatnonzero(np.bincount(token_of_form, ~capitals) == 0).tolist()
        self._always_capitalised = {self.keys[token]: (token, forms[usual[token]]) for token in never_lower}

    def recognise_names(self, other: "Corpus") -> None:
        """A word that only ever began sentences is still a name if the other side has it too."""
        for key, (token, form) in self._always_capitalised.items():
            if key in other._always_capitalised:
                self.written[token] = form

    def _cut_into_units(self, analyser: Analyser | None) -> None:
        sizes, fields = np.zeros(len(self.keys), np.int32), array("Q")
        for number, key in enumerate(self.keys):
            units = units_of(key, analyser)
            sizes[number] = len(units)
            fields.extend(field for unit in units for field in unit)
        self.unit_counts = sizes
        self.exact, self.general, is_stem = np.asarray(fields, np.uint64).reshape(-1, 3).T
        self.is_stem = is_stem > 0
        self.token_of = np.repeat(np.arange(len(self.tokens), dtype=np.int32), sizes[self.tokens])
        ends = np.cumsum(sizes[self.tokens], dtype=np.int32)
        shifts = np.cumsum(sizes, dtype=np.int32)[self.tokens] - ends
        self.units = np.arange(len(self.token_of), dtype=np.int32) + shifts[self.token_of]
        self.unit_starts = np.append(0, ends[self.token_starts[1:] - 1])
        self.sentence_units = int(self.unit_starts[self.sentences])


def _number_forms(lines: Iterable[str], spelling: Spelling) -> tuple[list[str], Array]:
    forms = {"": BOUNDARY}
    text = array("i")
    for line in lines:
        text.extend([forms.setdefault(token, len(forms)) for token in tokenise(line, spelling)])
        text.append(BOUNDARY)
    return list(forms), np.asarray(text, np.int32)


def _mostly(truths: Array) -> bool:
    return bool(2 * truths.sum() > len(truths))
