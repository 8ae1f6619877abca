"""The names that are written into stored games, exports and buttons."""

import importlib
import pkgutil

import msgspec

import cogs
from cogs.common import presses
from maps import boards
from maps.drawing import icons
from rulesets.kernel.engine.controls import CONTROLS
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.journal.journal import Entry, Face


def _fields(node, path, seen):
    """Every field and tag under a type, by where it is stored and not by its class's name."""
    if isinstance(node, msgspec.inspect.StructType):
        path += f"<{node.tag}>" if node.tag else ""
        yield path
        for field in node.fields if node.cls not in seen else ():
            yield from _fields(field.type, f"{path}.{field.encode_name}", {*seen, node.cls})
        return
    yield path
    inner = [getattr(node, name, None) for name in ("type", "item_type", "value_type")]
    for each in (*inner, *getattr(node, "types", ()), *getattr(node, "item_types", ())):
        yield from _fields(each, path, seen) if each else ()


def stored_names():
    types = {"entry": [Entry], "face": [Face], "ledger": [Ledger], "control": CONTROLS}
    for game in discover().values():
        types |= {
            f"{game.id} state": [game.state],
            f"{game.id} options": [game.options],
            f"{game.id} form": game.forms,
        }
    for module in pkgutil.walk_packages(cogs.__path__, "cogs."):
        importlib.import_module(module.name)
    return {
        *(
            name
            for root, kinds in types.items()
            for kind in kinds
            for name in _fields(msgspec.inspect.type_info(kind), root, set())
        ),
        *(f"generator {name}" for name in boards.generator_names()),
        *(f"icon {name}" for name in icons.catalogue()),
        *(f"button {kind}" for kind in presses._handlers),
    }
