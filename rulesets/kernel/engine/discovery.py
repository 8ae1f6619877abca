"""Finding the games: every package under `rulesets` that offers a `RULESET`."""

import importlib
import pkgutil
from functools import cache

import rulesets
from rulesets.kernel.names import Choice, find
from rulesets.kernel.ruleset import AnyRuleset


@cache
def discover() -> dict[str, AnyRuleset]:
    packages = (
        importlib.import_module(found.name)
        for found in pkgutil.iter_modules(rulesets.__path__, "rulesets.")
    )
    return {p.RULESET.id: p.RULESET for p in packages if hasattr(p, "RULESET")}


def ruleset_named(typed: str) -> AnyRuleset:
    games = discover()
    choices = [Choice(game.id, game.id, aliases=(game.title,)) for game in games.values()]
    return games[str(find(typed, choices, "game").value)]
