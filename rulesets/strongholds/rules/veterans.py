"""Minis that have fought: their names, sheets and records, and the points that they earn."""

import re

from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code
from rulesets.kernel.wording import say
from rulesets.shared import clash
from rulesets.strongholds.model.actions import Promote, Sheet
from rulesets.strongholds.model.catalogue import kind_of
from rulesets.strongholds.model.state import Feat, Mini, Promotion, Purse
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import phrases, shorthand

FEATS_KEPT = 5
HIT_POINTS, POWER = "hit points", "power"
MAX_STATS = 12
_STARTS = """
    Ag Bask Brann Cad Corv Dag Drusk Eld Fenn Garr Gull Hask Hild Ing Jor Kett Lorr Madd Murr Nask
    Odd Pell Quill Rask Rudd Sigg Skarr Tamm Torv Ulf Vask Wend Yarr
""".split()  # noqa: SIM905
_ENDS = "a an ard ec en er et ick in is o oc old ow im un us wyn".split()  # noqa: SIM905
_STRIDE = 211
"""Shares no factor with the number of names, so none repeats before all are used."""


def reveal(world: World, seat: int, place: str, ctx: Ctx) -> None:
    """In an order that says nothing of when each was recruited."""
    state, minis = world.state, world.realm(seat).minis
    hidden = [mini for mini in world.force(seat, place) if not mini.revealed]
    first = ctx.hidden("names").below(len(_STARTS) * len(_ENDS)) if hidden else 0
    for mini in sorted(hidden, key=_rank):
        del minis[mini.id]
        state.veterans += 1
        world.realm(seat).unaccounted -= mini.value
        mini.id, mini.revealed = f"V{state.veterans}", True
        if not mini.name:
            mini.name = _name(first, state.veterans)
            if twin := next((m for m in minis.values() if fold(m.name) == fold(mini.name)), None):
                # A hidden namesake gives way, or the number would show that it exists.
                (mini if twin.revealed else twin).name += f" {state.veterans}"
        minis[mini.id] = mini


def _rank(mini: Mini) -> tuple[int | str, ...]:
    figure = mini.figure and f"{mini.figure}, {mini.figure_cost}"
    return -mini.value, mini.role, mini.size, mini.name, figure, mini.stats


def record(mini: Mini, feat: Feat) -> None:
    mini.battles += 1
    mini.wins += feat.won
    mini.feats = (*mini.feats, feat)[-FEATS_KEPT:]


def unspent(world: World, seat: int) -> dict[int, int]:
    """What today's orders have left in each purse, by its position."""
    promised = [order.shares for order in world.orders(seat, Promotion)]
    return {
        index: purse.points - sum(shares[index] for shares in promised)
        for index, purse in enumerate(world.realm(seat).purses)
    }


def claims(world: World, seat: int) -> dict[str, int]:
    """The most that each mini could still be given."""
    found: dict[str, int] = {}
    for index, points in unspent(world, seat).items():
        for id in world.realm(seat).purses[index].minis if points else ():
            found[id] = found.get(id, 0) + points
    return found


def promotion(world: World, seat: int, action: Promote) -> Promotion:
    realm, mini, owed = world.realm(seat), own(world, seat, action.mini), claims(world, seat)
    if not owed:
        raise Refusal("You have no victory points to spend. They are won in battle.")
    if mini.id not in owed:
        others = phrases.roll_call([realm.minis[id] for id in owed], most=6)
        raise Refusal(f"Points go only to minis that fought for them: {others}.")
    wanted = action.points or owed[mini.id]
    if wanted > owed[mini.id]:
        raise Refusal(f"{mini.label} can have {owed[mini.id]} points at most.")
    shares: list[int] = []
    for index, left in unspent(world, seat).items():
        shares.append(
            min(wanted - sum(shares), left) if mini.id in realm.purses[index].minis else 0
        )
    return Promotion(mini.id, tuple(shares), _stat(world, seat, mini, action.stat))


def stats_of(world: World, mini: Mini) -> list[str]:
    """What its points can go on. At a table, also each word before a number on its sheet."""
    if world.options.promotion != "stats":
        return []
    written = re.findall(r"([^\W\d]{1,20})[ :=+]*\d", mini.stats) if world.options.at_table else []
    return list(dict.fromkeys([HIT_POINTS, POWER, *mini.bought, *map(str.lower, written)]))[
        :MAX_STATS
    ]


def _stat(world: World, seat: int, mini: Mini, typed: str | None) -> str:
    stat, known = clean(typed or "").lower(), stats_of(world, mini)
    if not known and stat:
        raise Refusal(f"In this game points add to a mini's value, so leave {code('stat')} out.")
    if stat and stat not in known:
        if not world.options.at_table:
            raise Refusal(f"The dice know two stats: {HIT_POINTS} and {POWER}.")
        ordered = (order.stat for order in world.orders(seat, Promotion) if order.mini == mini.id)
        if len({*mini.bought, *ordered, stat}) > MAX_STATS:
            raise Refusal(f"A mini can spend points on {MAX_STATS} stats at most.")
    return stat or (HIT_POINTS if known else "")


def fighter(world: World, mini: Mini) -> clash.Figure:
    """Points that went on a stat of the table's count for the dice as hit points."""
    options, spent = world.options, mini.bought.get(POWER, 0)
    power = options.mini_power + spent // options.power_price
    return clash.Figure(mini.value - spent, power, None if options.free_lists else mini.role)


def promote(world: World, ctx: Ctx) -> None:
    """Carry out the promotions, and share out whatever they left."""
    usual = HIT_POINTS if world.options.promotion == "stats" else ""
    for seat, realm in world.state.realms.items():
        before = {id: mini.value for id, mini in realm.minis.items() if mini.revealed}
        for order in world.orders(seat, Promotion):
            _grow(realm.minis[order.mini], sum(order.shares), order.stat)
        for index, points in unspent(world, seat).items():
            heirs = [realm.minis[id] for id in realm.purses[index].minis]
            each, odd = divmod(points, len(heirs))
            _grow(max(heirs, key=lambda mini: mini.value), odd, usual)
            for mini in heirs:
                _grow(mini, each, usual)
        realm.purses = []
        if grown := [
            realm.minis[id] for id, value in before.items() if realm.minis[id].value > value
        ]:
            said = say("strongholds.promoted", seat=seat, minis=phrases.roll_call(grown, 4))
            ctx.emit(said, "C15", quiet=True)


def settle_purses(world: World) -> None:
    """Points are lost with the last mini that earned them."""
    for realm in world.state.realms.values():
        realm.purses = [
            Purse(purse.place, purse.points, heirs)
            for purse in realm.purses
            if (heirs := tuple(id for id in purse.minis if id in realm.minis))
        ]


def own(world: World, seat: int, id: str) -> Mini:
    if id not in world.realm(seat).minis:
        raise Refusal("You have no such mini.")
    return world.realm(seat).minis[id]


def write_sheet(world: World, seat: int, action: Sheet, ctx: Ctx) -> None:
    mini = own(world, seat, action.mini)
    name, figure = clean(action.name or ""), clean(action.figure or "")
    if name:
        _check_name(world, seat, mini, name)
    _check_figure(mini, figure, action.cost)
    if (action.role or action.size) and (world.state.day > 1 or mini.revealed):
        raise Refusal("After the first day, role and size are set only when a mini is built.")
    world.options.check_size(action.size)
    mini.name, mini.stats = name or mini.name, clean(action.stats or "") or mini.stats
    if figure and action.cost:
        mini.figure, mini.figure_cost = figure, action.cost
    mini.size = action.size or mini.size
    if action.role:
        mini.role, mini.kind = action.role, kind_of(mini.value, action.role)
    audience = None if mini.revealed else seat
    ctx.emit(phrases.sheet(world, seat, mini), "C3", to=audience, quiet=True)


def _check_name(world: World, seat: int, mini: Mini, name: str) -> None:
    if not name[0].isalpha() or set(name) & set(",;·+"):
        raise Refusal("A name must begin with a letter, and cannot hold any of , ; · or +")
    if shorthand.is_shorthand(name):
        raise Refusal(f"“{name}” would read as a way to choose minis, such as “all” or “half”.")
    others = (other for other in world.realm(seat).minis.values() if other is not mini)
    if any(fold(other.label) == fold(name) for other in others):
        raise Refusal(f"You already have a mini called {name}.")


def _check_figure(mini: Mini, figure: str, cost: int | None) -> None:
    if bool(figure) != bool(cost):
        raise Refusal("Give the figure and its cost together.")
    if figure and mini.figure and mini.revealed:
        raise Refusal(
            f"{mini.label} has fought as {phrases.figure_of(mini)}, and stays that figure."
        )
    if cost and cost > mini.value:
        raise Refusal(f"{mini.label} is worth {mini.value}, so its figure cannot cost {cost}.")


def _grow(mini: Mini, points: int, stat: str) -> None:
    mini.value += points
    mini.earned += points
    if stat and points:
        mini.bought[stat] = mini.bought.get(stat, 0) + points


def _name(first: int, number: int) -> str:
    names = len(_STARTS) * len(_ENDS)
    end, start = divmod((first + number * _STRIDE) % names, len(_STARTS))
    generation = number // names
    return _STARTS[start] + _ENDS[end] + f" {generation + 1}" * bool(generation)
