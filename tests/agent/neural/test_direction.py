from types import SimpleNamespace

import pytest
from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES as M2M
from transformers.models.mbart50.tokenization_mbart50 import FAIRSEQ_LANGUAGE_CODES as MBART
from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES as NLLB

from glossator.indexes.errors import ModelError
from glossator.neural.direction import find_code, find_direction


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("English", "eng_Latn"),
        ("español", "spa_Latn"),
        ("Swahili", "swh_Latn"),
        ("Guarani", "grn_Latn"),
        ("Aymara", "ayr_Latn"),
        ("Quechua", "quy_Latn"),
        ("Arabic", "arb_Arab"),
        ("Chinese", "zho_Hans"),
        ("Persian", "pes_Arab"),
        ("Tagalog", "tgl_Latn"),
        ("Norwegian", "nob_Latn"),
        ("Indonesian", "ind_Latn"),
        ("Malay", "zsm_Latn"),
        ("Tok Pisin", "tpi_Latn"),
        ("Natugu", ""),
        ("Bribri", ""),
        ("Xqzzy", ""),
    ],
)
def test_nllb_codes_are_found_from_names(name, code):
    assert find_code(name, NLLB) == code


def test_m2m_and_mbart_codes_are_found_from_names():
    assert find_code("Swahili", [f"__{code}__" for code in M2M["m2m100"]]) == "__sw__"
    assert find_code("Spanish", MBART) == "es_XX"


def test_a_marian_model_has_one_direction():
    tokenizer = SimpleNamespace(get_added_vocab=dict, source_lang="eng", target_lang="sw")
    assert find_direction("opus", tokenizer, "English", "Swahili").prefix == ""
    with pytest.raises(ModelError, match="opus translates en into sw, not Swahili into English"):
        find_direction("opus", tokenizer, "Swahili", "English")
