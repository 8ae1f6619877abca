"""Reading the order in a post to the bot. A roll is final, so anything doubtful is refused."""

from collections.abc import Sequence
from typing import Any, NoReturn, get_args

from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.planets.model.actions import (
    Attack,
    Build,
    Defend,
    Donate,
    Expand,
    Invade,
    Order,
    Structure,
)
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import fleets, reach
from rulesets.planets.ui.phrases import Phrases, split

EXAMPLES = f"Try {code('roll')}, {code('fill north')}, {code('defend')} or {code('attack')} a name."
_BUILDS = [code(f"build {what}") for what in get_args(Structure)]
_TAKES = {
    "expand": {"region", "direction", "devote", "planet"},
    "attack": {"empire", "region", "devote", "planet"},
    "defend": set(),
    "build": {"structure", "planet"},
    "invade": {"planet", "region", "empire", "escort", "structure"},
    "donate": {"empire"},
}


def read_post(galaxy: Galaxy, post: str, empires: Sequence[Choice]) -> Order:
    if galaxy.viewer is None:
        _refuse("Only a player can roll.")
    if "?" in post or "？" in post:
        _refuse(f"That reads as a question. {EXAMPLES}")
    said = split(galaxy, post, empires)
    _check_plain(said)
    verb = _verb(said)
    for kind in ("empire", "planet", "direction", "structure"):
        if len(said.all(kind)) > 1:
            _refuse(f"That names more than one {kind}, and a roll has one purpose.")
    if extra := sorted(said.kinds() - _TAKES[verb] - {"verb", "roll"}):
        _refuse(f"An order to {verb} does not go with “{said.words[extra[0]]}”.")
    return _order(galaxy, galaxy.viewer, verb, said)


def _refuse(why: str) -> NoReturn:
    raise Refusal(f"Nothing was rolled. {why}")


def _check_plain(said: Phrases) -> None:
    if said.all("rambling"):
        _refuse(f"That is too long for an order. {EXAMPLES}")
    if word := said.one("doubt"):
        _refuse(f"“{word}” leaves it unclear. Say only what you want to do.")
    if name := said.one("ambiguous"):
        _refuse(f"“{name}” is the name of more than one thing. Use {code('/roll')} instead.")
    if word := said.one("unknown"):
        _refuse(f"I could not read “{word[:40]}” as part of an order. {said.hint or EXAMPLES}")
    kinds = [kind for kind, _ in said.meanings if kind in ("empire", "verb")]
    if kinds[:2] == ["empire", "verb"]:
        _refuse(f"That reads as news of another empire. Start with what you do. {EXAMPLES}")


def _verb(said: Phrases) -> str:
    verbs: list[str] = said.all("verb")
    if len(verbs) > 1:
        _refuse(f"You have one roll a day, so choose: {listing(verbs, 'or')}.")
    if verbs:
        return verbs[0]
    if not said.all("roll"):
        _refuse(f"I found no order in that. {EXAMPLES}")
    if said.all("devote") and not said.kinds() & {"region", "direction"}:
        _refuse(f"Say whom you {code('attack')}, or {code('expand')}.")
    return "build" if said.all("structure") else "expand"


def _order(galaxy: Galaxy, seat: int, verb: str, said: Phrases) -> Order:
    match verb:
        case "expand":
            regions = _regions(galaxy, seat, said, None)
            return Expand(regions, said.one("direction"), bool(said.all("devote")))
        case "attack":
            return _attack(galaxy, seat, said)
        case "build":
            what = said.one("structure") or _refuse(f"Say {listing(_BUILDS, 'or')}.")
            return Build(what, said.one("planet"))
        case "invade":
            return _invade(galaxy, said)
        case "donate":
            return Donate(said.one("empire") or _refuse("Name the empire that gets your roll."))
    return Defend()


def _regions(galaxy: Galaxy, seat: int, said: Phrases, target: int | None) -> tuple[str, ...]:
    """The regions named, or the nearest ones on the planet named."""
    regions, planet = tuple(said.all("region")), said.one("planet")
    if planet is None:
        return regions
    there = [
        place for place in reach.costs(galaxy, seat, target) if place in galaxy.planets[planet]
    ]
    if not there or any(place not in galaxy.planets[planet] for place in regions):
        _refuse(f"That is not in your reach on {planet}. To send a fleet, say {code('invade')}.")
    return regions or tuple(place for place in there if galaxy.owner(place) == target)[:1]


def _attack(galaxy: Galaxy, seat: int, said: Phrases) -> Order:
    regions, devote, targets = said.all("region"), bool(said.all("devote")), said.all("empire")
    if planet := said.one("planet"):
        targets = targets or [s for s in galaxy.holders(planet) if s != seat and not regions]
    owners = [owner for place in regions if (owner := galaxy.owner(place)) and owner != seat]
    targets = list(dict.fromkeys(targets + owners))
    if len(targets) > 1:
        _refuse(f"One roll attacks one empire: {listing(map(empire, targets), 'or')}.")
    if targets:
        return Attack(targets[0], _regions(galaxy, seat, said, targets[0]), devote)
    if not regions:
        _refuse("Name the empire or region to attack.")
    return Expand(_regions(galaxy, seat, said, None), devote=devote)


def _invade(galaxy: Galaxy, said: Phrases) -> Invade:
    sites: list[Any] = said.all("region")
    if len(sites) > 1:
        _refuse(f"A fleet lands in one region. For a bold site too, use {code('/roll invade')}.")
    if said.one("structure") not in (None, "beacon"):
        _refuse("You have one roll a day, so choose: build or invade.")
    planet = said.one("planet") or next(map(galaxy.planet_of, sites), None)
    if planet is None:
        planet = galaxy.home(said.one("empire") or _refuse("Name the planet to invade."))
    site = sites[0] if sites else None
    if target := said.one("empire"):
        theirs = [place for place in fleets.sites(galaxy, planet) if galaxy.owner(place) == target]
        if not theirs or (site and galaxy.owner(site) != target):
            _refuse(f"{empire(target)} holds no such landing site. Name a planet or a region.")
        site = site or theirs[0]
    return Invade(planet, site, bool(said.all("escort")))
