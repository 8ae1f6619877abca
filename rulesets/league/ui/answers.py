"""`/league figures` and `/league recap`."""

from collections.abc import Sequence

from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, empire, listing
from rulesets.league.model.actions import Figures, Recaps
from rulesets.league.model.figures import Card
from rulesets.league.model.world import World
from rulesets.league.rules.forces import warbands
from rulesets.league.ui.choices import describe
from rulesets.shared.table_battles import records
from rulesets.shared.table_battles.forms import ResultsSheet

_PAGE = 1500
"""Characters, which leaves room for a heading and for names to be filled in."""
_HEADINGS = {
    "unique": "Uniques, one on the map",
    "rare": "Rares, one of each",
    "uncommon": "Uncommons",
    "common": "Commons",
}


def answer(world: World, query: Figures | Recaps | ResultsSheet) -> Answer:
    if isinstance(query, ResultsSheet):
        return records.sheet(world.state.battles)
    return Answer(_figures(world, query) if isinstance(query, Figures) else _recaps(world, query))


def _figures(world: World, query: Figures) -> str:
    warbands.require_figures(world)
    place, seat = query.territory, world.viewer
    if place is not None:
        if place not in world.territories:
            raise Refusal(f"{world.name(place)} is a sea, and unlocks nothing.")
        figures = [figure for figure in world.unlocked_by([place]) if not figure.is_levy]
        about = f" ({listing(describe(world, place))})" if describe(world, place) else ""
        heading = f"{bold(world.name(place))}{about} unlocks {count(len(figures), 'figure')}."
    elif seat and world.land(seat):
        figures, heading = list(world.unlocked(seat)), bold("What you can field")
    else:
        figures, heading = list(world.figures.values()), bold("All the figures of this game")
    pages = _pages(_lines(world, figures, with_keys=not (place or (seat and world.land(seat)))))
    if query.page > len(pages):
        raise Refusal(f"That list has {count(len(pages), 'page')}.")
    lines = [heading, *pages[query.page - 1]]
    if figures:
        lines.append("Points fill a warband, and EP pay for it.")
    if query.page < len(pages):
        command = code(f"/league figures page:{query.page + 1}")
        lines.append(f"Page {query.page} of {len(pages)}. Next: {command}")
    return "\n".join(lines)


def _lines(world: World, figures: Sequence[Card], *, with_keys: bool) -> list[str]:
    lines = []
    for rarity, heading in _HEADINGS.items():
        if kind := [figure for figure in figures if figure.rarity == rarity]:
            lines.append(bold(heading))
        for figure in sorted(kind, key=lambda figure: (-figure.cost, figure.name)):
            notes = [figure.name, f"{figure.cost} points, {figure.price()} EP"]
            if figure.role and not world.options.at_table:
                notes.append(figure.role)
            if with_keys and rarity == "unique":
                notes.append(world.name(world.state.homes[figure.name]))
            elif with_keys and figure.keys:
                notes.append(listing(map(str, figure.keys), "or", most=2))
            lines.append(" · ".join(notes))
    return lines


def _pages(lines: list[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in lines:
        if pages[-1] and len("\n".join([*pages[-1], line])) > _PAGE:
            pages.append([])
        pages[-1].append(line)
    return pages


def _recaps(world: World, query: Recaps) -> str:
    seat, place, recaps = world.viewer, query.territory, world.state.recaps
    wanted = [r for r in recaps if (r.place == place if place else seat in r.sides)]
    if not wanted:
        sites = world.names(dict.fromkeys(recap.place for recap in recaps))
        whose = f"at {world.name(place)}" if place else f"for {empire(seat)}" if seat else "for you"
        others = f" They fought at {sites}." if sites else ""
        return f"The dice fought no battle {whose} on the last day.{others}"
    shown, *rest = _pages([str(recap.words) for recap in wanted])
    more = [f"For the others, use {code('/league recap')} with a territory."] if rest else []
    legend = (
        f"each side's fortune, from 1 to {world.options.fortune_die}, and its points round by round"
    )
    return "\n\n".join([f"{bold(f'Day {wanted[0].day}')}: {legend}.", *shown, *more])
