import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import ModelError
from glossator.neural.codec import Codec, tidy
from glossator.neural.direction import plan_direction
from glossator.neural.hub import load_model, load_tokenizer, model_folder
from glossator.neural.vocabulary import extend_vocabulary

LETTERS = "aehtŋɓʔʷ³ʼǂа̲цӀ𞤀"


@pytest.fixture(scope="module", params=["nllb", "t5"])
def extended(request, tiny_nllb, tmp_path_factory):
    """The stock tokenizer, the extended one as it is read back from disk, and the model."""
    base = tiny_nllb if request.param == "nllb" else model_folder("google-t5/t5-small")
    tokenizer, model = load_tokenizer(base), load_model(base)
    direction = plan_direction(tokenizer, "English", "Xqzzy")
    extend_vocabulary(Codec(tokenizer, direction), model, [" ".join(LETTERS)])
    folder = tmp_path_factory.mktemp("extended")
    tokenizer.save_pretrained(folder)
    return load_tokenizer(base), Codec(load_tokenizer(folder), direction), model


@given(text=st.text(LETTERS + " ", max_size=30))
def test_any_text_in_the_new_letters_comes_back_exactly(extended, text):
    _, codec, model = extended
    assert codec.decode(codec.target(text)) == tidy(text)
    assert max(codec.target(text)) < model.get_output_embeddings().out_features


def test_known_tokens_keep_their_numbers(extended):
    stock, codec, _ = extended
    vocabulary = codec.tokenizer.get_vocab()
    assert stock.get_vocab().items() < vocabulary.items()
    assert len(set(vocabulary.values())) == len(vocabulary)
    assert codec.tokenizer.tokenize("the hat.") == stock.tokenize("the hat.")


def test_nllb_sequences_are_those_of_its_own_tokenizer(tiny_nllb):
    tokenizer = load_tokenizer(tiny_nllb)
    codec = Codec(tokenizer, plan_direction(tokenizer, "Spanish", "Guarani"))
    tokenizer.src_lang, tokenizer.tgt_lang = "spa_Latn", "grn_Latn"
    expected = tokenizer("el perro", text_target="jagua")
    assert (codec.source("el perro"), codec.target("jagua")) == (expected["input_ids"], expected["labels"])
    assert tokenizer.convert_tokens_to_ids("fra_Latn") not in codec.source("fra_Latn")


@pytest.fixture
def m2m(tmp_path):
    """M2M-100's tokenizer class, which runs on SentencePiece and keeps its codes outside the vocabulary."""
    import sentencepiece
    from transformers import M2M100Tokenizer

    pieces = model_folder("google-t5/t5-small") / "spiece.model"
    processor = sentencepiece.SentencePieceProcessor(model_file=str(pieces))
    words = ["<s>", "<pad>", "</s>", "<unk>", *processor.encode("the house", out_type=str)]
    (tmp_path / "vocab.json").write_text(json.dumps({word: n for n, word in enumerate(words)}), encoding="utf-8")
    return M2M100Tokenizer(str(tmp_path / "vocab.json"), str(pieces))


def test_m2m_sequences_are_those_of_its_own_tokenizer(m2m):
    codec = Codec(m2m, plan_direction(m2m, "English", "Swahili"))
    encoded = codec.source("the house"), codec.target("the house")
    m2m.src_lang, m2m.tgt_lang = "en", "sw"
    expected = m2m("the house", text_target="the house")
    assert encoded == (expected["input_ids"], expected["labels"])
    assert codec.decode(expected["labels"]) == "the house"


def test_a_tokenizer_that_cannot_be_extended_is_refused(m2m):
    with pytest.raises(ModelError, match=r"lacks bzd_Latn ŋ .*NLLB or T5"):
        extend_vocabulary(Codec(m2m, plan_direction(m2m, "English", "Bribri")), None, ["ŋ"])
