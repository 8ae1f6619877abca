"""Menus of warbands, each with what it costs and what it leaves, so that nobody does sums."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, get_args

from rulesets.kernel.names import DETAIL_SEPARATOR, Choice
from rulesets.kernel.refusal import Refusal
from rulesets.league.computer import odds
from rulesets.league.model.state import Grade, Purse
from rulesets.league.model.world import World
from rulesets.league.rules import attacks, forecast, reach
from rulesets.league.rules.forces import defence, points, recruiting, warbands
from rulesets.league.rules.forces import purse as purses
from rulesets.league.rules.forces.purse import Hire

_MAX_SIZES = 7
_ALTERNATE = "if another is skipped"


def sizes(world: World, target: str | None, most_points: int) -> list[int]:
    """Spread evenly, where there are too many to list."""
    if target and world.owner(target) is None:
        return [world.options.neutral_size]
    every = world.options.battle_sizes
    last = sum(size <= world.options.size_of(most_points) for size in every[1:])
    return [every[at] for at in sorted({last * n // (_MAX_SIZES - 1) for n in range(_MAX_SIZES)})]


def for_attack(world: World, seat: int, filled: Mapping[str, Any]) -> list[Choice]:
    target = filled.get("target")
    if target not in reach.targets(world, seat):
        names = (*get_args(Grade), *sorted(world.state.councils[seat].armies))
        return [Choice(name, name) for name in names if not world.options.free_lists]
    whole = points.full_purse(world, seat)
    levies = world.owner(target) is None and world.options.neutral == "levy"

    def menu(purse: Purse, note: str = "") -> list[Choice]:
        offered = sizes(world, target, purse.points + purses.stationed_near(world, purse, target))
        offered = [filled["size"]] if filled.get("size") in offered else offered
        answer = _answering(world, seat, purse, target)
        return _menu(world, seat, purse, offered, answer, note, levies=levies)

    note = _unsure(world, seat, target)
    return menu(forecast.purse_for(world, seat, target), note) or menu(whole, _ALTERNATE)


def _unsure(world: World, seat: int, target: str) -> str:
    """What is left can be promised only for the last attack that goes ahead."""
    ordered = [sortie.target for sortie in world.state.councils[seat].attacks]
    if target in ordered[:-1]:
        return "before your later attacks"
    going = [place for place in forecast.forecast(world, seat).marches if place != target]
    owner = world.owner(target)
    spent = owner and sum(world.owner(place) == owner for place in going) >= world.options.defences
    return _ALTERNATE if spent or len(going) >= world.options.attacks else ""


def for_contest(world: World, seat: int, filled: Mapping[str, Any]) -> list[Choice]:
    purse = world.state.councils[seat].purse or points.full_purse(world, seat)
    place = filled.get("territory") or world.capital(seat)
    answer, note = (
        _answering(world, seat, purse, place),
        "" if world.options.at_table else "if needed",
    )
    return _menu(world, seat, purse, [world.options.neutral_size], answer, note) if place else []


def for_muster(world: World, seat: int, filled: Mapping[str, Any]) -> list[Choice]:
    places = [b.place for b in world.state.battles.of(seat) if b.number == filled.get("battle")]
    front = next((f for f in defence.unmanned(world, seat) if f.target in places), None)
    if front is None:
        return []
    offered = sorted({min(size, front.cap) for size in sizes(world, None, front.cap)}, reverse=True)
    purse = defence.purse_of(world, seat)
    return _menu(
        world, seat, purse, offered, lambda typed: defence.chosen(world, seat, front, typed)
    )


def _answering(world: World, seat: int, purse: Purse, place: str) -> Callable[[str], Hire]:
    def answer(typed: str) -> Hire:
        call = warbands.read_call(world, seat, typed, world.options.neutral_size)
        if call.size != world.options.neutral_size and (world.owner(place) in (None, seat)):
            raise Refusal("It is too large for unclaimed land.")
        return recruiting.answer(world, seat, call, purse, place)

    return answer


def _menu(
    world: World,
    seat: int,
    purse: Purse,
    offered: list[int],
    answer: Callable[[str], Hire],
    note: str = "",
    *,
    levies: bool = False,
) -> list[Choice]:
    """Those that `answer` does not refuse: saved armies, then each built one that differs."""
    saved = sorted(world.state.councils[seat].armies)
    built = [f"{grade} {size}" for size in offered for grade in get_args(Grade)]
    if free := world.options.free_lists:
        built = [str(size) for size in offered]
    found, seen = [], set()
    for typed in (*saved, *built):
        with suppress(Refusal):
            hired = answer(typed)
            if typed in saved or hired.figures not in seen:
                seen.add(hired.figures)
                notes = [
                    str(attacks.spell_hire(world, hired)),
                    *([_odds(world, hired)] if levies else []),
                    note or f"leaves {purse.points - hired.cost} EP",
                    warbands.spell(hired.figures[::-1], most=3),
                ]
                label = typed if typed in saved else typed.capitalize()
                if free:
                    label, notes = notes.pop(), [f"{hired.cost} EP", *notes[1:]]
                found.append(Choice(typed, label, DETAIL_SEPARATOR.join(notes)))
    return found


def _odds(world: World, hired: Hire) -> str:
    size, power = warbands.total(world, hired.figures), warbands.mean_power(world, hired.figures)
    return f"wins about {odds.roughly(odds.against_levies(world.options, size, power))}%"
