"""Imported once by the process that test bots are forked from, so that each starts quickly."""

import gc
import importlib

import msgspec

from bot import cli, client
from maps import boards, render
from rulesets.kernel.engine.autoplay import board_seed, derived_seed
from rulesets.kernel.scene import MapScene
from tests.support import process
from tests.support.games import hills

for _name in ("pytest", "aiosqlite", "asyncpg", process.__name__):
    importlib.import_module(_name)
client._extensions()
cli.build()

_atlas = boards.build(hills.RULESET.plan(None, 2), board_seed(derived_seed(1, "hidden")))
_hills, _bake = render.bake(_atlas), render.bake
render.draw(MapScene("Day 1", {}, []), _hills, {})
render.bake = lambda atlas: (
    _hills if msgspec.json.encode(atlas) == msgspec.json.encode(_atlas) else _bake(atlas)
)
gc.freeze()
