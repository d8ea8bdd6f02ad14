import shutil
from dataclasses import replace

import pytest
from filelock import FileLock

from glossator.indexes.errors import GlossatorError
from glossator.neural import load_local
from glossator.neural.training import train


def ignore(check):
    pass


def killed_at(step):
    def on_check(check):
        if check.step >= step:
            raise KeyboardInterrupt

    return on_check


def test_a_new_language_gets_a_code_and_dev_chrf_rises(trained):
    run, record = trained
    assert (record.direction.source_code, record.direction.target_code) == ("eng_Latn", "bzd_Latn")
    assert record.checks[0].step == 0
    assert record.checks[0].chrf < 20 < 80 < record.best.chrf
    assert run.finished(overwrite=False) == record


def test_the_output_holds_no_pickle_and_no_checkpoint(trained):
    files = [path for path in trained[0].folder.parent.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} - {".lock"} == {".json", ".safetensors"}
    assert not trained[0].checkpoints.exists()


def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one(make_run, tmp_path, capfd, connections):
    whole, broken = make_run(tmp_path / "whole"), make_run(tmp_path / "broken")
    expected = train(whole, ignore)
    with pytest.raises(KeyboardInterrupt):
        train(broken, killed_at(4))
    half_written = shutil.copytree(broken.checkpoints / "checkpoint-3", broken.checkpoints / "checkpoint-4")
    (half_written / "trainer_state.json").write_text('{"global_st', encoding="utf-8")
    checks = []
    assert train(broken, checks.append) == expected
    assert [check.step for check in checks] == [4, 5, 6]
    assert (broken.folder / "model.safetensors").read_bytes() == (whole.folder / "model.safetensors").read_bytes()
    assert capfd.readouterr() == ("", "")
    assert not connections


def test_a_run_that_failed_while_saving_is_finished_without_more_training(make_run, tmp_path, monkeypatch):
    run = make_run(tmp_path, epochs=1)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("glossator.neural.record.TrainingRecord.write", None)
        train(run, ignore)
    assert not run.folder.exists()
    checks = []
    assert [check.step for check in train(run, checks.append).checks] == [0, 1, 2, 3]
    assert not checks


def test_other_settings_never_resume_and_the_old_model_stays_until_the_new_one_is_whole(make_run, tmp_path):
    first, second, third = (make_run(tmp_path, epochs) for epochs in (1, 2, 3))
    record = train(first, ignore)
    with pytest.raises(GlossatorError, match="--overwrite"):
        second.finished(overwrite=False)
    with pytest.raises(KeyboardInterrupt):
        train(second, killed_at(2))
    assert first.finished(overwrite=False) == record
    assert second.last_checkpoint()
    assert not third.last_checkpoint()


def test_a_folder_of_the_users_is_never_replaced(make_run, tmp_path):
    run = make_run(tmp_path)
    run.folder.mkdir()
    with pytest.raises(GlossatorError, match="not written by"):
        run.finished(overwrite=True)


def test_two_runs_cannot_share_a_folder(make_run, tmp_path):
    with FileLock(tmp_path / ".into-language.lock"), pytest.raises(GlossatorError, match="another run"):
        train(make_run(tmp_path), ignore)


def test_training_further_remembers_earlier_sentences_and_leaves_out_long_ones(trained, make_run, tmp_path):
    earlier = trained[0]
    run = replace(make_run(tmp_path, 1, base=earlier.folder.parent), train=[("us", "ǂa"), ("us " * 99, "ǂa")])
    record = train(run, ignore)
    assert record.too_long == 1
    assert record.checks[0].chrf > 80
    assert load_local(str(tmp_path)).was_trained_on(earlier.train[0][0])
