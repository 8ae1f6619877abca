"""Making the board that a game asks for."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

from maps import generators
from maps.atlas import Atlas
from maps.continents.earth import overland
from maps.continents.worlds import as_worlds, named
from rulesets.kernel.board import BoardPlan

__all__ = ["BoardPlan", "adapted", "build"]


@cache
def generator_names() -> list[str]:
    names = (module.name for module in pkgutil.iter_modules(generators.__path__))
    return sorted(name for name in names if hasattr(_module(name), "generate"))


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{generators.__name__}.{name}")


def build(plan: BoardPlan, seed: int) -> Atlas:
    """One plan and one seed always give the same atlas."""
    if plan.generator not in (known := generator_names()):
        raise ValueError(f"No map generator is called {plan.generator!r}: try {', '.join(known)}.")
    atlas: Atlas = _module(plan.generator).generate(seed, **plan.arguments)
    return (
        adapted(overland(atlas), plan) if plan.generator == "earth" and plan.continents else atlas
    )


def adapted(atlas: Atlas, plan: BoardPlan) -> Atlas:
    """A map with continents, as the plan wants them."""
    if plan.continents is None:
        return atlas
    return as_worlds(named(atlas)) if plan.continents == "apart" else named(atlas)
