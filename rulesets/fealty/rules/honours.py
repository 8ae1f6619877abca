"""The honours at the end: one for each path, and one for each statistic."""

from collections.abc import Iterator, Mapping

from rulesets.fealty.model.actions import Statistic
from rulesets.fealty.model.alignments import EPITHETS
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import standings
from rulesets.kernel.text import bold, empire, listing

_FEATS: dict[Statistic, str] = {
    "direct": "Most land",
    "delegated": "Most land under vassals",
    "diplomatic": "Most allied land",
    "level": "Longest chain of command",
    "income": "Highest income",
    "buildings": "Most buildings",
    "gold": "Most gold",
    "armies": "Most armies",
}


def honours(view: Outlook) -> list[str]:
    return [
        f"{title}: {listing(map(empire, seats), most=2)}" for title, seats in awards(view).items()
    ]


def awards(view: Outlook) -> dict[str, list[int]]:
    """Each honour that anybody has earned, and who shares it."""
    return {title: seats for title, seats in _contests(view) if seats}


def _contests(view: Outlook) -> Iterator[tuple[str, list[int]]]:
    world, empires = view.world, view.world.empires
    points = standings.figures(world, view.options, "score")
    for colour, epithet in EPITHETS.items():
        wearers = {seat: n for seat, n in points.items() if empires[seat].colour == colour}
        yield f"{bold(f'The {epithet}')}, first of {colour.title()}", _best(wearers)
    vassals = {seat: n for seat, n in points.items() if empires[seat].lords}
    yield f"{bold('The Faithful')}, first of the vassals", _best(vassals)
    for statistic, feat in _FEATS.items():
        if statistic in standings.SECRET:
            # Only places are public, and a first that everybody shares is no honour.
            places = world.ranks.get(statistic, {})
            first = [seat for seat, place in places.items() if place == 1]
            yield feat, first if len(first) < len(places) else []
        else:
            yield feat, _best(standings.figures(world, view.options, statistic))


def _best(figures: Mapping[int, int]) -> list[int]:
    most = max(figures.values(), default=0)
    return [seat for seat, figure in figures.items() if most and figure == most]
