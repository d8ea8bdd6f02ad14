import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from glossator.indexes.errors import ModelError
from glossator.neural import Seq2SeqTranslator, load_local


@pytest.fixture(scope="module")
def translator(trained):
    return load_local(str(trained[0].folder.parent))


def test_lines_keep_their_places_and_the_new_letters_are_written(translator, trained):
    sources, targets = zip(*trained[0].train[:20], strict=True)
    lines = ["", *sources, "  ", sources[0]]
    assert translator.translate(lines, "english", "Bribri") == ["", *targets, "", targets[0]]


def test_a_long_line_is_translated_whole(translator, trained):
    sources, targets = zip(*trained[0].train[:12], strict=True)
    assert translator.translate([" ".join(sources)], "English", "Bribri") == [" ".join(targets)]


def test_threads_get_their_own_translations(translator, trained):
    sources, targets = zip(*trained[0].train[:4], strict=True)
    with ThreadPoolExecutor(4) as pool:
        assert tuple(pool.map(lambda text: translator.translate([text], "English", "Bribri")[0], sources)) == targets


def test_training_sentences_are_recognised_however_they_are_typed(translator, trained):
    run = trained[0]
    assert all(translator.was_trained_on(f" «{text.upper()}»!") for text in run.train[0])
    assert not any(translator.was_trained_on(text) for text in [*run.dev[0], "", "?"])


def test_a_wrong_direction_names_the_right_one(translator):
    with pytest.raises(ModelError, match=r"trained for English into Bribri, not Bribri into English.*--to English"):
        translator.translate(["sɔ"], "Bribri", "English")


def test_a_damaged_record_is_named(trained, tmp_path):
    folder = shutil.copytree(trained[0].folder, tmp_path / "model")
    (folder / "training.json").write_text("[", encoding="utf-8")
    with pytest.raises(ModelError, match=r"training\.json: damaged"):
        load_local(str(folder))


def test_stock_nllb_refuses_a_language_that_it_lacks(tiny_nllb):
    with pytest.raises(ModelError, match=r"no language code for Bribri.*finetune"):
        load_local(str(tiny_nllb)).translate(["the"], "English", "Bribri")


def test_a_translation_that_never_ends_is_marked(tiny_nllb):
    [text] = load_local(str(tiny_nllb)).translate(["the"], "English", "Swahili")
    assert text.endswith("[…]")


def test_t5_is_given_its_task_prefix():
    translator = load_local("google-t5/t5-small")
    assert isinstance(translator, Seq2SeqTranslator)
    assert translator.translate(["The house is small."], "English", "German") == ["Das Haus ist klein."]
