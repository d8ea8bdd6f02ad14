"""Translate languages that models barely know, from a dictionary, translated sentences and a grammar book."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glossator.indexes.errors import GlossatorError, ModelError
    from glossator.translation import Translation
    from glossator.translator import Translator

__all__ = ["GlossatorError", "ModelError", "Translation", "Translator"]

# Loaded on first use, so that `glossator --help` pays for none of them.
_HOMES = {
    "GlossatorError": "indexes.errors",
    "ModelError": "indexes.errors",
    "Translation": "translation",
    "Translator": "translator",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
