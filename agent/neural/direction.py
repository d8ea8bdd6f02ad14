"""How each family of translation model is told which languages to translate between."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from glossator.indexes.errors import ModelError
from glossator.indexes.languages import language_code
from glossator.indexes.spelling import fold

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

# NLLB's `eng_Latn`, M2M-100's `__en__` and mBART-50's `en_XX`, which open both the source and the translation.
_CODE = re.compile(r"(?:__)?([a-z]{2,3})(?:_([A-Z][a-z]{3})|__|_[A-Z]{2})")
# ISO 639 keeps these for languages that it does not list.
_PRIVATE_CODES = ("qaa", "qab")


@dataclass(frozen=True, slots=True)
class Direction:
    """Two languages by name, with the code tokens or the task prefix by which one model knows them."""

    source: str
    target: str
    source_code: str = ""
    target_code: str = ""
    prefix: str = ""

    def __str__(self) -> str:
        return f"{self.source} into {self.target}"

    def is_between(self, source: str, target: str) -> bool:
        return (fold(self.source), fold(self.target)) == (fold(source), fold(target))


def find_direction(name: str, tokenizer: PreTrainedTokenizerBase, source: str, target: str) -> Direction:
    """The direction for a model as published, which must know both languages if it lists any."""
    remedy = "Choose another model, or train this one with `glossator finetune`."
    codes, pair = _codes(tokenizer), _fixed_pair(tokenizer)
    for language in (source, target):
        if codes and not find_code(language, codes):
            raise ModelError(f"{name} has no language code for {language}. {remedy}")
    if pair and pair != (_standard(language_code(source)), _standard(language_code(target))):
        raise ModelError(f"{name} translates {pair[0]} into {pair[1]}, not {source} into {target}. {remedy}")
    return plan_direction(tokenizer, source, target)


def plan_direction(tokenizer: PreTrainedTokenizerBase, source: str, target: str) -> Direction:
    """The direction for training, with a new code for a language that the model lacks."""
    if codes := _codes(tokenizer):
        source_code, target_code = (
            find_code(language, codes) or _new_code(language, private)
            for language, private in zip((source, target), _PRIVATE_CODES, strict=True)
        )
        return Direction(source, target, source_code, target_code)
    return Direction(source, target, prefix="" if _fixed_pair(tokenizer) else f"translate {source} to {target}: ")


def find_code(language: str, codes: Iterable[str]) -> str:
    """The code for a language's name. NLLB lists Swahili as `swh`, a member of the macrolanguage `sw`."""
    from langcodes import tag_distance
    from langcodes.data_dicts import MACROLANGUAGES

    wanted = _standard(language_code(language))
    listed = [match for match in map(_CODE.fullmatch, sorted(codes)) if match and wanted]
    same = [match for match in listed if _standard(match[1]) == wanted]
    members = [match for match in listed if MACROLANGUAGES.get(_standard(match[1])) == wanted]
    tags = {match[0]: "-".join(filter(None, match.groups())) for match in same or members}
    return min(tags, key=lambda code: tag_distance(wanted, tags[code]), default="")


def _codes(tokenizer: PreTrainedTokenizerBase) -> list[str]:
    # M2M-100 keeps its codes outside the vocabulary.
    tokens = [*tokenizer.get_added_vocab(), *getattr(tokenizer, "lang_token_to_id", ())]
    return [token for token in tokens if _CODE.fullmatch(token)]


def _fixed_pair(tokenizer: PreTrainedTokenizerBase) -> tuple[str, str] | None:
    """A Marian model has one direction, which its tokenizer names."""
    source, target = (getattr(tokenizer, side, None) for side in ("source_lang", "target_lang"))
    return (_standard(source), _standard(target)) if source and target else None


def _standard(code: str) -> str:
    import langcodes

    return langcodes.standardize_tag(code, macro=True) if langcodes.tag_is_valid(code) else code


def _new_code(language: str, private: str) -> str:
    import langcodes

    found = langcodes.Language.get(language_code(language) or private)
    return f"{found.to_alpha3()}_{found.maximize().script}"
