"""Who is winning: most territories, then the free, then most vassals."""

from msgspec.structs import replace

from rulesets.kernel.prompts import Standing, Summary, day_title, ranked
from rulesets.kernel.text import count, empire
from rulesets.kernel.wording import say
from rulesets.league.model.world import World
from rulesets.league.rules import reach
from rulesets.shared.table_battles import records

_HEADLINES = ("league.last_free", "league.kneels", "league.outgrown", "league.lost_cut_off")
_FEW = 4
"""With more free empires than this, nobody is taken to be a day from beating them all."""


def summary(world: World) -> Summary:
    state = world.state
    title = day_title(state.day, world.options.length, battles=state.phase == "battles")
    title = say("league.draft") if state.phase == "draft" else title
    rows = ranked(_row(world, seat) for seat in state.realms)
    free = [row for row in rows if world.lord(row.seat) is None]
    rows = _crowned(free[0], rows) if len(free) == 1 else rows
    near = _near_wins(world, [row.seat for row in free])
    return Summary(state.day, title, rows, headlines=_HEADLINES, near_wins=near)


def _near_wins(world: World, free: list[int]) -> tuple[str, ...]:
    """An empire that could take every capital that does not yet serve it.

    The free ones alone are not enough, since a lord's fall frees its vassals.
    """
    if world.state.phase not in ("orders", "battles") or not 1 < len(free) <= _FEW:
        return ()
    lines = []
    for seat in free:
        rivals = (other for other in world.state.realms if _top_lord(world, other) != seat)
        capitals = [world.capital(other) for other in rivals]
        if len(capitals) <= world.options.attacks and all(
            _may_take(world, seat, capital) for capital in capitals
        ):
            lines.append(f"{empire(seat)} can win today by taking {world.names(capitals)}.")
    return tuple(lines)


def _top_lord(world: World, seat: int) -> int:
    for _ in world.state.realms:
        seat = world.lord(seat) or seat
    return seat


def _may_take(world: World, seat: int, capital: str) -> bool:
    if world.state.phase == "orders":
        return seat in reach.threats(world, capital)
    fronts = (front for front in world.state.fronts if front.target == capital)
    return any(f.involves(seat) and (f.victor == seat or not f.settled) for f in fronts)


def _row(world: World, seat: int) -> tuple[int, tuple[int, ...], str]:
    land, lord, vassals = len(world.land(seat)), world.lord(seat), len(world.vassals(seat))
    parts = [count(land, "territory", "territories")]
    if lord:
        parts.append(f"vassal of {empire(lord)}")
    if vassals:
        parts.append(count(vassals, "vassal"))
    record = records.in_standings(world.state.battles, seat)
    return seat, (land, lord is None, vassals), ", ".join(parts) + record


def _crowned(winner: Standing, rows: list[Standing]) -> list[Standing]:
    """The last free empire comes first, however small."""
    others = [
        replace(row, rank=row.rank + (row.rank <= winner.rank)) for row in rows if row != winner
    ]
    return [replace(winner, rank=1), *others]
