"""The methods and budgets to compare, and a name for each."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from glossator.evaluation.selections import selects_entries
from glossator.indexes.pack import Pack
from glossator.prompts.methods import METHODS, Method, method_named

_SIZES = ("count", "ratio")


def method_grid(
    pack: Pack, methods: Sequence[str | Method], budgets: Sequence[int | None], settings: Mapping[str, Any]
) -> list[Method]:
    """Each method at each budget, where None is the method's own. A name is set up as `translate` would do it."""
    defaults = {name: value for name, value in pack.settings.translation.items() if name != "method"}
    checked = method_named(**settings)
    given = {name: getattr(checked, name) for name, value in settings.items() if value is not None}
    grid = []
    for method in methods:
        if isinstance(method, str):
            method = method_named(method, **defaults)
        own = {name: value for name, value in given.items() if name not in _SIZES or selects_entries(method)}
        method = replace(method, **own)
        grid += [method if budget is None else replace(method, budget=budget) for budget in budgets or [None]]
    return list(dict.fromkeys(grid))


def method_options(method: Method) -> str:
    """The method as it is typed after `--method`, with whatever differs from its defaults."""
    usual = asdict(METHODS.get(method.name, method)) | {"seed": method.seed}
    changed = (f"--{name.replace('_', '-')} {value}" for name, value in asdict(method).items() if value != usual[name])
    return " ".join([method.name, *changed])
