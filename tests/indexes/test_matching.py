import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.matching import Matcher, write_matcher

# Letters of one, two and three bytes, some sharing their first byte.
LETTERS = "abc'éèŋ̲仇仁"


def longest_substring(word, text):
    parts = (word[start:end] for start in range(len(word)) for end in range(start + 1, len(word) + 1))
    return max((len(part) for part in parts if part in text), default=0)


def longest_subsequence(word, text):
    row = [0] * (len(text) + 1)
    for letter in word:
        above, row = row, [0]
        for place, other in enumerate(text):
            row.append(above[place] + 1 if letter == other else max(above[place + 1], row[place]))
    return row[-1]


@pytest.mark.parametrize(("measure", "scan"), [("substring", longest_substring), ("subsequence", longest_subsequence)])
@given(
    texts=st.lists(st.text(LETTERS + "  ", max_size=20), max_size=30),
    words=st.lists(st.text(LETTERS + "z", max_size=8), min_size=5, max_size=10),
    k=st.integers(1, 6),
)
def test_results_are_those_of_a_scan(measure, scan, texts, words, k):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write_matcher(Path(scratch, "index"), (text.split() for text in texts))
        matcher = Matcher(Path(scratch, "index"), lambda: texts)
        for word in words:
            ranked = sorted(((number, scan(word, text)) for number, text in enumerate(texts)), key=lambda m: -m[1])
            assert matcher.closest(word, k, measure) == [match for match in ranked if match[1]][:k]
