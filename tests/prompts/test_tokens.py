from base64 import b64decode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiktoken import Encoding
from tiktoken_ext import openai_public

from glossator.prompts import tokens


@pytest.fixture(scope="module")
def whole_encoding():
    """tiktoken's own definition of the encoding, with the download replaced."""

    def load(url, expected_hash):
        assert expected_hash == tokens._SHA256
        return {b64decode(token): int(rank) for token, rank in tokens.vocabulary().items()}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(openai_public, "load_tiktoken_bpe", load)
        return Encoding(**openai_public.o200k_base())


AWKWARD = [
    "<|endoftext|>",
    "DON'T",
    "'ſ",
    " " * 150,
    "-" * 200,
    "\r\n",
    "\x1c",
    "\x85",
    "\u00a0",
    "g̲an",
    "12345",
    "復仇",
]


@settings(max_examples=300)
@given(st.lists(st.text() | st.sampled_from(AWKWARD)).map("".join))
def test_counts_are_those_of_the_whole_encoding(whole_encoding, text):
    assert tokens.count_without_loading(text) == tokens.count_tokens(text) == len(whole_encoding.encode_ordinary(text))


@pytest.mark.parametrize("name", ["tsez/dev.txt", "bribri/dev.bzd", "palula/grammar/chapters/04Nouns.tex"])
def test_counts_of_real_text_are_those_of_the_whole_encoding(whole_encoding, data, name):
    text = (data / name).read_text(encoding="utf-8")
    assert tokens.count_without_loading(text) == tokens.count_tokens(text) == len(whole_encoding.encode_ordinary(text))
