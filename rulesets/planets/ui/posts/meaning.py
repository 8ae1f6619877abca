"""What one clause that gives an order asks for, on today's map."""

from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.planets.model.actions import Build, Donate, Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import DEFEND, EXPAND, GUARD, By, Step
from rulesets.planets.rules import fleets, reach
from rulesets.planets.ui.posts.clauses import Clause
from rulesets.planets.ui.posts.words import Word

Whole = Build | Invade | Donate
"""The orders that take a whole roll, and so cannot be steps of a plan."""
_RETAKES = ("retake", "reclaim", "takeback")
_BUILDS = listing((code(f"build {what}") for what in ("teleporter", "beacon", "orbit")), "or")


def meaning(galaxy: Galaxy, seat: int, clause: Clause, verb: str) -> list[Step] | Whole:
    """Whatever had to be guessed is added to the clause's doubts."""
    clause.doubts += [f"I had to guess at “{w.written}”." for w in clause.words if w.guessed]
    empires, structures = clause.all("empire"), clause.all("structure")
    lost = [place for place in _regions(clause) if galaxy.owner(place) not in (None, seat)]
    if verb == "defend" and lost and clause.verb and fold(clause.verb.written) in _RETAKES:
        verb = "attack"
    if verb == "defend":
        foreign = any(galaxy.owner(place) != seat for place in _regions(clause))
        _doubt_if(clause, "if" in clause.kinds or foreign or structures)
        _doubt_if(clause, empires and "against" not in clause.kinds)
        return [GUARD if "if" in clause.kinds else DEFEND]
    if verb == "donate" or (verb == "roll" and empires and "against" not in clause.kinds):
        _doubt_if(clause, verb == "roll" or _regions(clause) or structures)
        partners = galaxy.state.pacts.partners(seat)
        return Donate(_one(clause, empires, partners, "Say who gets your roll."))
    abroad = [area for area in clause.all("area") if area not in galaxy.footholds(seat)]
    if structures == ["beacon"] and abroad and not galaxy.one_piece:
        return _invade(galaxy, clause, abroad[0], verb)
    if verb == "build" or (structures and verb != "invade"):
        return _build(clause, verb)
    if (planet := _far_planet(galaxy, seat, clause, verb)) is not None:
        return _invade(galaxy, clause, planet, verb)
    return _steps(galaxy, seat, clause, verb)


def _doubt_if(clause: Clause, unsure: object, why: str = "") -> None:
    if unsure:
        clause.doubts.append(why)


def _regions(clause: Clause) -> list[str]:
    return [place for places in clause.all("regions") for place in places]


def _one(clause: Clause, named: list[int], possible: list[int], ask: str) -> int:
    """The empire named, or else the only one that could be meant."""
    if not named and len(possible) != 1:
        raise Refusal(f"{ask} {listing(map(empire, possible), 'or', 4)}{'?' * bool(possible)}")
    _doubt_if(clause, len(named) != 1)
    return (named or possible)[0]


def _build(clause: Clause, verb: str) -> Build:
    structures, areas = clause.all("structure"), clause.all("area")
    if not structures:
        raise Refusal(f"Say {_BUILDS}.")
    _doubt_if(clause, len(structures) > 1, "One roll builds one thing.")
    _doubt_if(clause, verb not in ("build", "roll") or len(areas) > 1 or clause.all("empire"))
    return Build(structures[0], areas[0] if areas else None)


def _far_planet(galaxy: Galaxy, seat: int, clause: Clause, verb: str) -> str | None:
    """The planet that a fleet would have to fly to, if the clause names one."""
    if galaxy.one_piece:
        return None
    named = [area for area in clause.all("area") if area in galaxy.planets]
    named += map(galaxy.planet_of, _regions(clause))
    if verb != "invade":
        return named[0] if named and named[0] not in galaxy.planets_in_reach(seat) else None
    rivals = clause.all("empire")
    if not named and not rivals:
        raise Refusal("Say which planet you invade.")
    if not named and rivals[0] in reach.targets(galaxy, seat):
        return None
    planet: str = named[0] if named else galaxy.home(rivals[0])
    return None if planet in galaxy.footholds(seat) else planet


def _invade(galaxy: Galaxy, clause: Clause, planet: str, verb: str) -> Invade:
    sites, rivals = _regions(clause), clause.all("empire")
    settling = verb == "expand" and not galaxy.holders(planet)
    _doubt_if(clause, verb != "invade" and not settling, "Only a fleet can get there.")
    several = len(sites) > 1 or len(clause.all("area")) > 1 or len(rivals) > 1
    _doubt_if(clause, several, "A fleet lands in one region.")
    _doubt_if(
        clause, set(clause.all("structure")) - {"beacon"} or clause.kinds & {"way", "capital"}
    )
    if rivals and not sites:
        sites = [place for place in fleets.sites(galaxy, planet) if galaxy.owner(place) in rivals]
    _doubt_if(clause, rivals and (not sites or galaxy.owner(sites[0]) not in rivals))
    return Invade(planet, sites[0] if sites else None)


def _steps(galaxy: Galaxy, seat: int, clause: Clause, verb: str) -> list[Step]:
    rivals, hostile = (
        clause.all("empire"),
        verb in ("attack", "invade") or "against" in clause.kinds,
    )
    places = [word for word in clause.words if word.kind in ("regions", "area", "way")]
    if len(places) == 2 and any(
        word.written.lower() in ("via", "through") for word in clause.words
    ):
        places.reverse()
    if clause.verb and fold(clause.verb.written) == "finishoff" and not rivals:
        hostile = False
        _doubt_if(clause, True)
    _doubt_if(clause, len(rivals) > 1 or (rivals and verb in ("expand", "go")))
    if rivals and "capital" in clause.kinds and not places:
        places = [Word("regions", (galaxy.capital(rivals[0]),), "")]
    elif "capital" in clause.kinds:
        _doubt_if(clause, not _regions(clause))
    if not places and rivals:
        return [Step("attack", rival) for rival in rivals]
    if not places and hostile:
        return [
            Step("attack", _one(clause, [], reach.targets(galaxy, seat), "Say whom you attack."))
        ]
    if not places:
        return [EXPAND]
    rival = rivals[0] if rivals and verb not in ("expand", "go") else 0
    steps = [step for word in places for step in _aim(galaxy, seat, clause, word, rival, hostile)]
    if not steps:
        raise Refusal(f"You already hold {galaxy.names(_regions(clause))}.")
    _doubt_if(
        clause, verb in ("expand", "go", "roll") and not hostile and any(s.empire for s in steps)
    )
    for area in clause.all("area") if verb == "take" and not rival else ():
        held = any(galaxy.owner(place) not in (None, seat) for place in galaxy.areas[area])
        _doubt_if(clause, held, "That takes only its free regions.")
    return steps


def _aim(
    galaxy: Galaxy, seat: int, clause: Clause, word: Word, rival: int, hostile: bool
) -> list[Step]:
    if word.kind == "regions":
        owners = {place: galaxy.owner(place) or 0 for place in word.value}
        _doubt_if(clause, seat in owners.values() or (rival and {*owners.values()} != {rival}))
        return [
            Step("attack" if owner else "expand", owner, "region", place)
            for place, owner in owners.items()
            if owner != seat
        ]
    rivals = [rival] if rival else []
    if hostile and not rival and word.kind == "area":
        rivals = sorted(
            {galaxy.owner(place) or seat for place in galaxy.areas[word.value]} - {seat}
        )
    _doubt_if(clause, (hostile or rival) and (word.kind == "way" or len(rivals) != 1))
    by: By = "way" if word.kind == "way" else "area"
    return [Step("attack" if each else "expand", each, by, word.value) for each in rivals or [0]]
