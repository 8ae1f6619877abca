"""Going on from a spreadsheet, in place of the homes."""

import re
from collections import Counter

from rulesets.kernel import positions
from rulesets.kernel.names import Choice, fold
from rulesets.kernel.positions import Column, Entry, Plot, Sheet, Survey, items, owner_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing
from rulesets.shared.table_battles import nights, records
from rulesets.strongholds.model.catalogue import DEAREST_MINI, FORTS, ROLES
from rulesets.strongholds.model.state import Realm, State
from rulesets.strongholds.model.world import Ctx, World, garrison_of, shift, worth
from rulesets.strongholds.rules import building, control, harbours

MAX_IN_A_PLACE = 200
MAX_POINTS = 100_000
COLUMNS = (
    Column("Units", "minis by value, such as 3x100, 1x500 archer, 2 boats, 1 siege", "minis army"),
    Column("Forts", "stronghold, watch tower or earthworks", "fort"),
    Column("Roads", "the neighbours that it has a road to, with semicolons between", "road"),
    Column("Bank", "the points that an empire has to spend, on any of its rows", "points"),
    *records.COLUMNS,
)
_FORTS = [Choice(fort, fort.replace("_", " "), aliases=(fort.split("_")[-1],)) for fort in FORTS]
_GEAR = re.compile(r"(?:([0-9]{1,3}) ?[x×*]? ?)?(boat|siege)(?: weapon)?s?")
_MINIS = re.compile(rf"(?:([0-9]{{1,3}}) ?[x×*] ?)?([1-9][0-9]{{0,4}})(?: ({'|'.join(ROLES)})s?)?")


def setup(ctx: Ctx, survey: Survey) -> State:
    options, seats = ctx.options, ctx.table.seats
    lanes = harbours.sea_lanes(ctx.board, options, ctx.hidden("harbours"))
    realms = {seat: Realm(retreat_below=options.retreat_below) for seat in seats}
    state = State(lanes, (), realms, day=survey.position.day, control=survey.owners)
    world = World(state, ctx.board, options)
    survey.each("Units", lambda plot, text: _station(world, plot, text))
    survey.each("Forts", lambda plot, text: _fortify(world, plot, text))
    survey.each("Roads", lambda plot, text: _pave(world, plot, text))
    banks = survey.numbers("Bank", MAX_POINTS)
    records.move_in(state.table, survey)
    survey.check()
    state.homes = tuple(sorted(survey.capitals.values()))
    for seat, realm in realms.items():
        realm.home = survey.capitals[seat]
        state.forts.setdefault(realm.home, ["stronghold"])
        _fill_in(world, seat, survey)
    control.collect_income(world)
    for seat, realm in realms.items():
        realm.bank = banks.get(seat, realm.bank)
        realm.unaccounted = realm.bank + worth(realm.minis.values())
    control.keep_watch(world)
    nights.begin_day(state.table, ctx)
    return state


def furnish(state: State, ctx: Ctx, survey: Survey) -> None:
    for plot in survey.position.plots:
        with survey.row(plot.where):
            for column in sorted(plot.cells.keys() & {"Units", "Forts", "Roads", "Bank"}):
                owner_of(plot, column)
    records.move_in(state.table, survey)


def _station(world: World, plot: Plot, text: str) -> None:
    if text == "0":
        return
    seat, place = owner_of(plot, "Units"), plot.place
    realm = world.realm(seat)
    if re.search(r"(?<![0-9])[0-9],[0-9]00(?![0-9x×*])", text):
        raise Refusal(f"“{text[:30]}” could be one number or two. Write 1200, or 1x100, 1x200.")
    for part in items(text.lower()):
        if gear := _GEAR.fullmatch(part):
            if gear[2] == "boat" and place not in world.state.lanes:
                raise Refusal(
                    f"it has no port for a boat. Ports: {world.names(world.state.lanes)}."
                )
            shift(realm.boats if gear[2] == "boat" else realm.siege, int(gear[1] or 1), None, place)
            continue
        if not (minis := _MINIS.fullmatch(part)):
            raise Refusal(f"“{part[:30]}” names no units. Write them like 3x100, 1x500 archer.")
        number, value = int(minis[1] or 1), int(minis[2])
        step = world.options.value_step
        if value > DEAREST_MINI or (value % step and value not in world.options.tier_values):
            raise Refusal(
                f"a mini's value goes in steps of {step} up to {DEAREST_MINI}, so not {value}."
            )
        if len(world.force(seat, place)) + number > MAX_IN_A_PLACE:
            raise Refusal(f"a territory can start with {MAX_IN_A_PLACE} minis at most.")
        role = next((role for role in ROLES if role == minis[3]), None)
        for _ in range(number):
            building.enlist(world, seat, place, value, role or ROLES[realm.recruited % len(ROLES)])


def _fortify(world: World, plot: Plot, text: str) -> None:
    if text != "0":
        world.state.forts[plot.place] = sorted(positions.named(text, _FORTS, "fort"))


def _pave(world: World, plot: Plot, text: str) -> None:
    roads, place = world.state.roads, plot.place
    near = [Choice(world.name(other), world.name(other)) for other in world.borders[place]]
    ids = {fold(world.name(other)): other for other in world.borders[place]}
    for name in positions.named(text, near, "neighbour", ";"):
        for one, other in ((place, ids[fold(name)]), (ids[fold(name)], place)):
            roads[one] = sorted({*roads.get(one, ()), other})


def _fill_in(world: World, seat: int, survey: Survey) -> None:
    """Where Units is empty there is a picket. With none at all, the starting army is there too."""
    realm, land, options = world.realm(seat), world.land(seat), world.options
    listed = {plot.place for plot in survey.position.plots if "Units" in plot.cells}
    bare = [place for place in land if place not in listed]
    if len(bare) == len(land):
        building.raise_army(world, seat, realm.home if realm.home in land else land[0])
        survey.doubts.append(f"{empire(seat)} has no Units, so it has the starting army.")
    elif bare:
        names = listing(world.sorted_names(bare), most=6)
        survey.doubts.append(f"With no Units, and so with a guard of {options.picket}: {names}.")
    for place in bare:
        if not world.force(seat, place):
            building.enlist(world, seat, place, options.picket, "guard")
    if weak := [p for p in land if not garrison_of(world.force(seat, p), options.garrison)]:
        survey.doubts.append(f"No mini is large enough to hold {world.names(weak)} at the close.")


def entry(world: World, place: str) -> Entry:
    state, owner = world.state, world.state.control.get(place)
    own = world.realm(owner) if owner and owner == world.viewer else None
    cells: dict[str, object] = {
        "Forts": ", ".join(fort.replace("_", " ") for fort in state.forts.get(place, ())),
        "Roads": "; ".join(world.sorted_names(state.roads.get(place, ()))),
    }
    seat = owner if owner and place == world.land(owner)[0] else None
    if own and owner:
        minis = Counter(f"{mini.value} {mini.role}" for mini in world.force(owner, place))
        gear = {"boats": own.boats.get(place), "siege": own.siege.get(place)}
        units = [f"{n}x{kind}" for kind, n in minis.items()]
        cells["Units"] = ", ".join(units + [f"{n} {kind}" for kind, n in gear.items() if n])
        cells["Bank"] = seat and str(own.bank)
    homes = [home for home in state.homes if owner and world.holds(owner, home)]
    capital = owner if homes[:1] == [place] else None
    return Entry(owner, capital, cells | records.cells(state.table, place, seat))


SHEET = Sheet(
    COLUMNS, setup, entry, furnish, previewed_with={"fog": "forces"}, secrets=("Units", "Bank")
)
