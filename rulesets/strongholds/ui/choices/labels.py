"""How places, minis and numbers read in a menu."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulesets.kernel.names import Choice
from rulesets.kernel.text import empire
from rulesets.strongholds.model import view
from rulesets.strongholds.model.state import Mini
from rulesets.strongholds.model.world import World, worth

Filled = Mapping[str, Any]


def place_choices(world: World, places: Iterable[str], way: str = "") -> list[Choice]:
    seen = view.in_sight(world, world.viewer)
    return [
        Choice(
            place, world.name(place), ", ".join(filter(None, [way, *_notes(world, place, seen)]))
        )
        for place in sorted(places, key=world.name)
    ]


def _notes(world: World, place: str, seen: set[str]) -> list[str]:
    seat, owner = world.viewer, world.state.control.get(place)
    notes = ["yours" if owner == seat else empire(owner)] if owner else []
    notes = notes or ["unclaimed" if place in seen else "out of sight"]
    rivals = sum(worth(world.force(s, place)) for s in world.state.realms if s != seat)
    if seat and (counted := world.realm(seat).sightings.get(place)):
        notes.append(f"{counted} points")
    elif rivals:
        notes.append(f"at least {rivals} points")
    fort = world.best_fort(place)
    return [*notes, (fort or "").replace("_", " "), "port" * (place in world.state.lanes)]


def mini_choice(world: World, mini: Mini, prefix: str = "") -> Choice:
    return Choice(mini.id, mini.label, f"{prefix}{mini.value} points, at {world.name(mini.place)}")


def number_choices(*wanted: int, most: int) -> list[Choice]:
    return [Choice(n, str(n)) for n in sorted({*wanted, most}) if 0 < n <= most]
