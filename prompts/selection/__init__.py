"""Ways of choosing evidence. Each is a module with `select(query, basket)`."""

from importlib import import_module

from glossator.prompts.basket import Basket, Query
from glossator.prompts.selection.taught import add_taught

_SELECTIONS = {"coverage": "coverage", "per-word": "per_word", "slow": "slow", "bm25": "bm25"}


def select(query: Query, basket: Basket) -> None:
    """Fill the basket: what people taught the pack comes before anything that the method chooses."""
    add_taught(query, basket)
    import_module(f"{__name__}.{_SELECTIONS[query.method.selection]}").select(query, basket)
