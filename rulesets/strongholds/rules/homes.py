"""Where each side begins, and with what."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from rulesets.kernel.board import walk
from rulesets.kernel.dice import Rng
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.shared.table_battles import nights
from rulesets.strongholds.model.actions import Home
from rulesets.strongholds.model.state import Realm, State
from rulesets.strongholds.model.world import Ctx, Links, World, land_borders, steps_from, worth
from rulesets.strongholds.rules import building, control, harbours

ROOM_TO_GROW = 6
"""A home needs this much land within walking distance, as a boat takes days to afford."""
_TRIES = 300


def setup(ctx: Ctx) -> State:
    borders, seats = land_borders(ctx.board), ctx.table.seats
    if len(borders) < len(seats):
        raise Refusal(f"This map has {len(borders)} territories, too few for {len(seats)} sides.")
    lanes = harbours.sea_lanes(ctx.board, ctx.options, ctx.hidden("harbours"))
    homes = _sites(borders, lanes, len(seats), ctx.options.home_gap, ctx.hidden("homes"))
    state = State(
        lanes,
        homes,
        {seat: Realm(retreat_below=ctx.options.retreat_below) for seat in seats},
        phase="homes",
    )
    state.forts = {home: ["stronghold"] for home in homes}
    world = World(state, ctx.board, ctx.options)
    if ctx.options.homes == "dealt":
        settle(world, ctx)
    else:
        ctx.emit(
            say("strongholds.choose_home", places=world.sorted_names(homes)), "R17", places=homes
        )
    return state


def wish(world: World, seat: int, action: Home, ctx: Ctx) -> None:
    state, realm = world.state, world.realm(seat)
    if state.phase != "homes":
        raise Refusal(f"Homes have been settled. Yours is {world.name(realm.home)}.")
    if not action.territories or not set(action.territories) <= set(state.homes):
        raise Refusal(f"Choose among the strongholds: {world.names(state.homes, 'or')}.")
    realm.wishes = tuple(dict.fromkeys(action.territories))
    ctx.emit(say("strongholds.wishes", places=world.board.names(realm.wishes)), "R17", to=seat)
    if seat not in state.done:
        state.done.add(seat)
        ctx.emit(say("strongholds.chosen", seat=seat), "R17", quiet=True)


def settle(world: World, ctx: Ctx) -> None:
    """Wishes are granted by initiative, and the rest is dealt."""
    state, army = world.state, ctx.options.starting_army
    free, order = ctx.hidden("deal").shuffled(state.homes), ctx.initiative(state.realms)
    ctx.emit(say("strongholds.opening", minis=sum(army.values())), "C1")
    for seat in order:
        realm = world.realm(seat)
        realm.home = next((home for home in realm.wishes if home in free), "")
        free = [home for home in free if home != realm.home]
    for seat, realm in state.realms.items():
        realm.home, realm.wishes = realm.home or free.pop(), ()
        building.raise_army(world, seat, realm.home)
        state.control[realm.home], realm.unaccounted = seat, worth(realm.minis.values())
        said = say("strongholds.home", seat=seat, place=world.name(realm.home))
        ctx.emit(said, "C4", places=[realm.home], to=seat if ctx.options.fog == "full" else None)
    state.phase, state.done = "orders", set()
    control.collect_income(world)
    nights.begin_day(state.table, ctx)
    ctx.dawn()


def hinterlands(homes: Sequence[str], borders: Links) -> Counter[str]:
    """How much land lies nearest to each home, in twelfths of a territory."""
    nearest = {home: frozenset([home]) for home in homes}
    edge = dict(nearest)
    while edge:
        beyond: dict[str, frozenset[str]] = {}
        for here, theirs in edge.items():
            for there in borders[here]:
                if there not in nearest and beyond.setdefault(there, theirs) is not theirs:
                    beyond[there] |= theirs
        nearest |= beyond
        edge = beyond
    shares = Counter(dict.fromkeys(homes, 0))
    for equals, places in Counter(nearest.values()).items():
        shares.update(dict.fromkeys(equals, places * (12 // len(equals))))
    return shares


def _sites(borders: Links, lanes: Links, number: int, enough: int, rng: Rng) -> tuple[str, ...]:
    """Of many tries, the homes that are far enough apart and share the land most evenly."""
    landmass: dict[str, dict[str, int]] = {}
    for place in borders:
        if place not in landmass:
            piece = steps_from([place], borders)
            landmass |= dict.fromkeys(piece, piece)
    roomy = [place for place in borders if len(landmass[place]) >= ROOM_TO_GROW]
    candidates = dict.fromkeys(roomy if len(roomy) >= number else borders, enough)

    @cache
    def near(home: str) -> dict[str, int]:
        """On foot wherever there is a way, however long, and otherwise by lane too."""
        sailing = walk([home], lambda here: [*borders[here], *lanes.get(here, ())], limit=enough)
        overseas = {place: gap for place, gap in sailing.items() if place not in landmass[home]}
        return overseas | walk([home], borders.__getitem__, limit=enough)

    def scatter() -> tuple[int, list[str]]:
        gaps, homes, least = dict(candidates), [], enough
        for _ in range(number):
            least = max(gaps.values())
            homes.append(home := rng.choice([place for place, gap in gaps.items() if gap == least]))
            gaps |= {p: min(gaps[p], gap) for p, gap in near(home).items() if p in gaps}
        return least, homes

    def unevenness(homes: Sequence[str]) -> int:
        shares = hinterlands(homes, borders)
        return max(shares.values()) - min(shares.values())

    tries = [scatter() for _ in range(_TRIES)]
    widest = max(gap for gap, _ in tries)
    spread = sorted({tuple(sorted(homes)) for gap, homes in tries if gap == widest})
    return min(rng.shuffled(spread), key=unevenness)
