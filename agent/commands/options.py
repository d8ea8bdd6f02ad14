"""The options that several commands share."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glossator.commands.bars import progress_bar

if TYPE_CHECKING:
    from glossator.translator import Translator

_MODEL_OPTIONS = ("model", "base_url", "drafter", "concurrency", "price", "max_cost", "context_window")
_METHOD_OPTIONS = ("method", "budget", "group", "grammar", "match", "matches", "count", "ratio", "seed", "template")


def add_pack(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", type=Path, metavar="PACK", help="the pack's folder")


def _price(text: str) -> tuple[float, float]:
    try:
        read, written = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two numbers, such as 0.15,0.60") from None
    return read, written


def add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--model", metavar="M", help="offline (the default), PROVIDER:NAME such as openai:gpt-4o-mini, or local:NAME")
    add("--base-url", metavar="URL", help="an OpenAI-compatible server (default: OPENAI_BASE_URL)")
    add("--drafter", metavar="M", help="what makes drafts: offline (the default), or local:NAME_OR_FOLDER")
    add("--concurrency", type=int, metavar="N", help="requests in flight at once (default: 8)")
    add("--price", type=_price, metavar="IN,OUT", help="US dollars for a million input and output tokens")
    add("--max-cost", type=float, metavar="DOLLARS", help="stop before this run spends more")
    add("--context-window", type=int, metavar="N", help="the tokens that the model reads, if it is not a listed one")


def add_method_options(parser: argparse.ArgumentParser, with_method_and_budget: bool = True) -> None:
    add = parser.add_argument_group("method").add_argument
    if with_method_and_budget:
        add("--method", metavar="NAME", help="glossator (the default), back-to-school, post-correction, slow, …")
        add("--budget", type=int, metavar="N", help="tokens a sentence for the whole prompt (default: by its length)")
    add("--group", type=int, metavar="N", help="up to N sentences in a request, with N times the budget")
    add("--grammar", metavar="MODE", help="how passages are found: auto, none, embedding, lcs or book")
    add("--match", metavar="MEASURE", help="longest common substring (the default) or subsequence")
    add("--matches", type=int, metavar="K", help="matches for each word, and passages a sentence (default: 2)")
    add("--count", type=int, metavar="N", help="slow: entries for each sentence")
    add("--ratio", type=float, metavar="R", help="slow: the share of a sentence's entries to keep")
    add("--seed", type=int, metavar="N", help="for all that is drawn at random (default: 0)")
    add("--template", type=Path, metavar="FILE", help="your own prompt wording")


def method_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    return _given(arguments, _METHOD_OPTIONS)


def open_translator(arguments: argparse.Namespace, pack: Path | None = None) -> Translator:
    from glossator.translator import Translator

    options = _given(arguments, _MODEL_OPTIONS) | method_settings(arguments)
    return Translator.open(pack or arguments.pack, progress=progress_bar, **options)


def _given(arguments: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}
