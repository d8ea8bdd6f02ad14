"""One side of the training text as arrays of numbers."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from glossator.indexes.drafter.rows import Array
from glossator.indexes.drafter.tokens import is_copied, is_mark, tokenise
from glossator.indexes.drafter.units import Unit
from glossator.indexes.spelling import Spelling

BOUNDARY = 0
"""The number of the token that ends every line."""


@dataclass(frozen=True)
class Corpus:
    """Lines laid end to end, once as tokens and once as the units of those tokens."""

    # For each distinct token
    keys: list[str]
    written: list[str]
    copied: Array
    # For each token in the text
    tokens: Array
    # For each unit in the text
    token_of: Array
    unit_types: Array
    # For each distinct unit
    exact: Array
    general: Array
    # For each line, and one past the last
    unit_starts: Array
    token_starts: Array


def number_lines(lines: Iterable[str], spelling: Spelling, units_of: Callable[[str], tuple[Unit, ...]]) -> Corpus:
    forms = {"": BOUNDARY}
    text = array("i")
    for line in lines:
        text.extend([forms.setdefault(token, len(forms)) for token in tokenise(line, spelling)])
        text.append(BOUNDARY)
    numbers: dict[str, int] = {}
    number_of_form = np.array([numbers.setdefault(spelling.fold(form.strip()), len(numbers)) for form in forms])
    tokens = number_of_form.astype(np.int32)[text]
    written = _usual_forms(list(forms), number_of_form, np.asarray(text))

    units = [units_of(key) for key in numbers]
    sizes = np.array([len(parts) for parts in units], np.int32)
    exact, general = np.array([unit for parts in units for unit in parts], np.uint64).T
    token_of = np.repeat(np.arange(len(tokens), dtype=np.int32), sizes[tokens])
    first_units = np.append(0, np.cumsum(sizes[tokens]))
    unit_types = (np.cumsum(sizes) - sizes)[tokens][token_of] + np.arange(len(token_of)) - first_units[token_of]
    token_starts = np.append(0, np.flatnonzero(tokens == BOUNDARY) + 1)
    return Corpus(
        keys=list(numbers),
        written=written,
        copied=np.array([not form or is_copied(form) for form in written]),
        tokens=tokens,
        token_of=token_of,
        unit_types=unit_types.astype(np.int32),
        exact=exact,
        general=general,
        unit_starts=first_units[token_starts],
        token_starts=token_starts,
    )


def _usual_forms(forms: list[str], number_of_form: Array, text: Array) -> list[str]:
    """How each token is most often written where no sentence begins, so that only names keep their capitals."""
    opens = np.array([not form or (is_mark(form) and is_copied(form)) for form in forms])
    initial = opens[np.roll(text, 1)]
    inside, first = (np.bincount(text[where], minlength=len(forms)).tolist() for where in (~initial, initial))
    votes: list[Counter[str]] = [Counter() for _ in range(number_of_form.max() + 1)]
    for form, number, times_inside, times_first in zip(forms, number_of_form.tolist(), inside, first, strict=True):
        votes[number][form] += 100 * times_inside
        votes[number][form.lower()] += times_first
    return [counted.most_common(1)[0][0] for counted in votes]
