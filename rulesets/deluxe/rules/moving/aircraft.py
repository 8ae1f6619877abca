"""Where aircraft can land, counting the carriers that could sail to meet them."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import AIRCRAFT, force
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.moving.routes import Route, flight, sailings
from rulesets.kernel.wording import Phrase, say, sentences

_MAX_SEARCHED = 10
"""With more fighters than this depending on carriers, each carrier takes its first good load."""


class Leg(NamedTuple):
    piece: Piece
    route: Route


class Flyer(NamedTuple):
    piece: Piece
    place: str
    left: int


class Landings(NamedTuple):
    legs: list[tuple[Piece, str, str]]
    """Aircraft, each with where it is and where it lands."""
    voyages: list[Leg]
    lost: list[Flyer]


def airfield(war: War, place: str, left: int) -> str | None:
    """The nearest land in range that has been held since the turn began."""
    return next((land for land in war.geography.within(place, left) if land in war.held), None)


def deck_room(war: War, sea: str) -> int:
    return war.rules.carrier_deck * len(war.mine(sea, ["carrier"])) - len(
        war.mine(sea, ["fighter"])
    )


def plan_landings(
    war: War, planned: Sequence[Leg] = (), *, halting: bool = False, hopeful: bool = True
) -> Landings:
    """How to save the most aircraft, once the `planned` moves are made.

    A `hopeful` plan counts on winning the seas that are being attacked.
    """
    attacked = {battle.place for battle in war.turn.battles} | {leg.route[-1] for leg in planned}
    won = attacked if hopeful and not war.revision_1 else set()
    flyers, carriers = _after(war, planned, halting)
    fields = {id(f.piece): airfield(war, f.place, f.left) for f in flyers}
    needy = [f for f in flyers if not fields[id(f.piece)] and f.piece.kind == "fighter"]
    legs, voyages, room = [], [], dict[str, int]()
    for (carrier, _), (route, load) in zip(
        carriers, _decks(war, carriers, needy, won), strict=True
    ):
        voyages.append(Leg(carrier, route))
        legs += [(needy[index].piece, needy[index].place, route[-1]) for index in load]
        room[route[-1]] = room.get(route[-1], 0) + war.rules.carrier_deck - len(load)
    saved, lost = {id(piece) for piece, _, _ in legs}, []
    # Those already over a deck have the first claim to it.
    for flyer in sorted(flyers, key=lambda flyer: flyer.place not in room):
        if id(flyer.piece) in saved:
            continue
        if spot := _nearest(war, flyer, room):
            legs.append((flyer.piece, flyer.place, spot))
        else:
            lost.append(flyer)
    return Landings(legs, voyages, lost)


def land_all(war: War) -> Phrase | None:
    """Bring every aircraft down at the nearest place that will take it."""
    landings = plan_landings(war)
    for carrier, route in landings.voyages:
        war.travel(carrier, route)
    homing = [leg for leg in landings.legs if leg[1] != leg[2]]
    for piece, place, spot in homing:
        war.travel(piece, flight(war, place, spot, war.geography.steps(place)[spot]) or ())
    said = [
        say(
            "deluxe.landed",
            place=war.name(spot),
            units=force(p.kind for p, _, s in homing if s == spot),
        )
        for spot in sorted({spot for _, _, spot in homing})
    ]
    for flyer in landings.lost:
        war.remove(flyer.place, [flyer.piece])
    if landings.lost:
        lost = force(flyer.piece.kind for flyer in landings.lost)
        said.append(say("deluxe.crashed", seat=war.seat, lost=lost))
        war.report(said[-1], "A4")
    return sentences(*said) if said else None


def _after(
    war: War, planned: Iterable[Leg], halting: bool
) -> tuple[list[Flyer], list[tuple[Piece, list[Route]]]]:
    """The aircraft that are not safely on land, and the voyages open to each carrier."""
    routes = {id(piece): route for piece, route in planned}
    flyers, carriers = [], []
    for start, piece in war.everywhere((*AIRCRAFT, "carrier")):
        route = routes.get(id(piece), (start,))
        place, left = route[-1], war.moves_left(piece) - len(route) + 1
        if piece.kind == "carrier":
            stopped = halting and id(piece) in routes
            carriers.append((piece, sailings(war, place, 0 if stopped else left)))
        elif place not in war.held:
            flyers.append(Flyer(piece, place, left))
    return flyers, carriers


def _nearest(war: War, flyer: Flyer, room: dict[str, int]) -> str | None:
    for place in war.geography.within(flyer.place, flyer.left):
        if place in war.held:
            return place
        if flyer.piece.kind == "fighter" and room.get(place):
            room[place] -= 1
            return place
    return None


_Loads = tuple[tuple[Route, tuple[int, ...]], ...]


def _decks(
    war: War, carriers: list[tuple[Piece, list[Route]]], needy: list[Flyer], won: set[str]
) -> _Loads:
    """For each carrier, where it goes and which fighters it takes. It stays put if it can."""
    reach = [set(war.geography.within(flyer.place, flyer.left)) for flyer in needy]

    def options(number: int, waiting: tuple[int, ...]) -> list[tuple[Route, tuple[int, ...]]]:
        loads: dict[tuple[int, ...], Route] = {}
        for route in carriers[number][1]:
            if len(route) == 1 or route[-1] in won or not war.defended(route[-1]):
                near = [index for index in waiting if route[-1] in reach[index]]
                near.sort(key=lambda index: war.geography.steps(route[-1])[needy[index].place])
                for load in combinations(near, min(war.rules.carrier_deck, len(near))):
                    loads.setdefault(load, route)
        found = sorted(((route, load) for load, route in loads.items()), key=lambda o: -len(o[1]))
        return found if len(needy) <= _MAX_SEARCHED else found[:1]

    @cache
    def best(number: int, waiting: tuple[int, ...]) -> tuple[int, int, _Loads]:
        if number == len(carriers):
            return len(waiting), 0, ()
        plans = []
        for route, load in options(number, waiting):
            lost, sailed, rest = best(number + 1, tuple(i for i in waiting if i not in load))
            plans.append((lost, sailed + len(route), ((route, load), *rest)))
        return min(plans, key=lambda plan: plan[:2])

    return best(0, tuple(range(len(needy))))[2]
