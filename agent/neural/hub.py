"""Finding and loading a Hugging Face model: from disk whenever possible, and never running code that comes with it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glossator.indexes.errors import ModelError
from glossator.indexes.hugging_face import brief_cause, quiet, stop_telemetry

if TYPE_CHECKING:
    from transformers import PreTrainedConfig, PreTrainedTokenizerBase

_SMALL_FILES = ["*config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "*.spm", "*.jinja"]
# Many repositories hold the same weights in several formats. NLLB has only the second, read as bare tensors.
_WEIGHTS = ["model*.safetensors", "pytorch_model*.bin"]
_FILES_ONLY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


def model_folder(name_or_folder: str) -> Path:
    """Where the model's files are. The hub is asked only for a model that is not on this machine."""
    folder = Path(name_or_folder).expanduser()
    if name_or_folder and folder.is_dir():
        return folder
    stop_telemetry()
    with suppress(OSError, ValueError):
        return _snapshot(name_or_folder, offline=True)
    try:
        return _snapshot(name_or_folder, offline=False)
    except Exception as error:  # The hub's client passes on the errors of whichever HTTP library it uses.
        raise ModelError(
            f"{name_or_folder}: not a folder, and it cannot be downloaded ({brief_cause(error)}). Check the name "
            "and the connection, run `hf auth login` for a gated model, or give the folder of a downloaded copy."
        ) from error


def _snapshot(name: str, offline: bool) -> Path:
    from huggingface_hub import snapshot_download

    for weights in _WEIGHTS:
        wanted = [*_SMALL_FILES, weights, f"{weights}.index.json"]
        found = snapshot_download(name, allow_patterns=wanted, ignore_patterns="*/*", local_files_only=offline)
        if any(Path(found).glob(weights)):
            return Path(found)
    raise FileNotFoundError("it has no PyTorch weights")


def load_config(folder: Path) -> PreTrainedConfig:
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder}: no model is here. Give a model's folder, or let `glossator finetune` finish.")
    from transformers import AutoConfig

    with _loading(folder):
        config: PreTrainedConfig = AutoConfig.from_pretrained(folder, **_FILES_ONLY)
    return config


def load_tokenizer(folder: Path) -> PreTrainedTokenizerBase:
    from transformers import AutoTokenizer

    with _loading(folder):
        tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(folder, **_FILES_ONLY)
        # Without its files a tokenizer still loads, with an empty vocabulary.
        files = tokenizer.vocab_files_names.values()
        if files and not any((folder / name).is_file() for name in [*files, "tokenizer.json"]):
            raise FileNotFoundError("its tokenizer's files are missing")
    return tokenizer


def load_model(folder: Path, *, to_train: bool = False) -> Any:
    """The weights, on a GPU if there is one. The trainer places a model itself, and needs full precision."""
    import torch
    from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

    kind = AutoModelForSeq2SeqLM if load_config(folder).is_encoder_decoder else AutoModelForCausalLM
    gpu = None if to_train else torch.accelerator.current_accelerator(check_available=True)
    with _loading(folder):
        return kind.from_pretrained(folder, dtype="auto" if gpu else torch.float32, device_map=gpu, **_FILES_ONLY)


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        with quiet():
            yield
    except Exception as error:  # Each weight and tokenizer format has error classes of its own.
        raise ModelError(
            f"{folder}: the model cannot be loaded ({brief_cause(error)}). Download it again, or choose a text model "
            "that fits in memory and that transformers runs without custom code."
        ) from error
