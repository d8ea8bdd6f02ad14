import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin, Sentence
from glossator.indexes.spelling import letters_only
from glossator.neural.split import split_sentences


def sentence(text, translation):
    return Sentence(text, translation, Origin("file"))


DISTINCT = [sentence(f"neno {number}", f"word {number}") for number in range(50)]
sentences = st.lists(st.builds(sentence, st.text("aAb .", max_size=4), st.text("bBc ?", max_size=4)), max_size=20)


@given(sentences, sentences, st.integers(0, 9))
def test_no_side_of_a_held_out_sentence_is_trained_on(pack, test, seed):
    split = split_sentences(pack + DISTINCT, None, test, seed)
    trained, held = (
        {letters_only(text) for each in part for text in (each.text, each.translation)}
        for part in (split.train, split.dev + test)
    )
    assert trained.isdisjoint(held)
    assert split == split_sentences(pack + DISTINCT, None, test, seed)


def test_a_tenth_is_held_out_unless_dev_sentences_are_given():
    assert len(split_sentences(DISTINCT, None, [], 0).dev) == 5
    assert split_sentences(DISTINCT, [sentence("Neno, 0!", "other")], [], 0).train == DISTINCT[1:]


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_sentences_are_refused(count):
    with pytest.raises(GlossatorError, match="Add translated sentences"):
        split_sentences(DISTINCT[:count], None, [], 0)
