"""Going on from a spreadsheet, in place of the draft."""

from rulesets.kernel.positions import Column, Entry, Plot, Sheet, Survey, items, owner_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.league.model.state import Council, Realm, State
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import close, dealing, supply
from rulesets.shared.table_battles import records

COLUMNS = (
    Column("Lord", "a vassal's lord, on any of its rows", "vassalof overlord", "seats"),
    Column("Faction", "with Keyword, which figures it unlocks", "factions", "map"),
    Column("Keyword", "", "keywords", "map"),
    Column("Uniques", "those whose home it is, with semicolons between", "unique", "map"),
    *records.COLUMNS,
)


def setup(ctx: Ctx, survey: Survey) -> State:
    seats = ctx.table.seats
    state = State({s: Realm() for s in seats}, {s: Council() for s in seats}, {}, {})
    state.owners, state.day = survey.owners, survey.position.day - 1
    world = World(state, ctx.board, ctx.options)
    dealing.deal(world, ctx.hidden("keys"))
    furnish(state, ctx, survey)
    survey.check()
    for seat, place in survey.capitals.items():
        state.realms[seat].capital = place
    state.outposts = supply.unlinked(world)
    if state.outposts:
        apart = world.names(sorted(state.outposts))
        survey.doubts.append(f"Not linked to their capital, and safe until they are: {apart}.")
    if len(free := [seat for seat in seats if not world.lord(seat)]) == 1:
        survey.doubts.append(f"Only {empire(free[0])} is free, and may win at the first close.")
    close.dawn(world, ctx)
    return state


def furnish(state: State, ctx: Ctx, survey: Survey) -> None:
    world = World(state, ctx.board, ctx.options)
    for plot in survey.position.plots:
        with survey.row(plot.where):
            if plot.capital not in (None, plot.owner):
                raise Refusal("in League a capital never changes hands.")
            _swear(world, plot)
            if not ctx.options.free_lists:
                _mark(world, plot)
    records.move_in(state.battles, survey)


def _swear(world: World, plot: Plot) -> None:
    for lord in plot.seats.get("Lord", ()):
        vassal, above = owner_of(plot, "Lord"), [lord]
        if world.lord(vassal) not in (None, lord):
            raise Refusal(f"{empire(vassal)} has two lords.")
        while higher := world.lord(above[-1]):
            above.append(higher)
        if vassal in above:
            raise Refusal(f"{empire(vassal)} would be its own lord. Name its lord, or nobody.")
        world.state.realms[vassal].lord = lord


def _mark(world: World, plot: Plot) -> None:
    state, cells = world.state, plot.cells
    if "Faction" in cells or "Keyword" in cells:
        key = dealing.rekeyed(world, plot.place, cells.get("Faction"), cells.get("Keyword"))
        state.keys[plot.place] = key
    for name in items(cells.get("Uniques", ""), ";"):
        state.homes[dealing.among(name, sorted(state.homes), "unique")] = plot.place


def entry(world: World, place: str) -> Entry:
    owner, key = world.owner(place), world.state.keys.get(place)
    seat = owner if world.is_capital(place) else None
    lord = world.lord(seat) if seat else None
    cells = {
        "Lord": lord and empire(lord),
        "Faction": key and key.faction,
        "Keyword": key and key.keyword,
        "Uniques": "; ".join(world.uniques_of(place)),
    }
    return Entry(owner, seat, cells | records.cells(world.state.battles, place, seat))


SHEET = Sheet(
    COLUMNS,
    setup,
    entry,
    furnish,
    unused=lambda options: ("Faction", "Keyword", "Uniques") if options.free_lists else (),
)
