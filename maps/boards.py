"""Making the board that a game asks for."""

import importlib
import pkgutil

from maps import generators
from maps.atlas import Atlas
from rulesets.kernel.board import BoardPlan

__all__ = ["BoardPlan", "build"]


def build(plan: BoardPlan, seed: int) -> Atlas:
    """One plan and one seed always give the same atlas."""
    known = sorted(module.name for module in pkgutil.iter_modules(generators.__path__))
    if plan.generator not in known:
        raise ValueError(f"No map generator is called {plan.generator!r}: try {', '.join(known)}.")
    generator = importlib.import_module(f"{generators.__name__}.{plan.generator}")
    atlas: Atlas = generator.generate(seed, **plan.arguments)
    return atlas
