"""The fighting at a close."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Attack
from rulesets.fealty.model.state import NATURE, Clash, Outcome
from rulesets.fealty.rules import orders, warfare
from rulesets.fealty.rules.closing import Closing
from rulesets.kernel.wording import say

T = TypeVar("T")
March = tuple[int, Attack]


def muster(closing: Closing) -> list[March]:
    """The attacks that the dawn's colours and alliances allow."""
    marches = []
    for seat, order in closing.orders(Attack):
        owner = closing.world.tiles[order.tile].owner
        if owner and (peace := warfare.peace_with(closing.view(seat), owner)):
            closing.drop(seat, order, peace, "R3")
        else:
            marches.append((seat, order))
    return marches


def fight(closing: Closing, marches: list[March]) -> None:
    world, realms = closing.world, chain.realms(closing.world)
    garrisons, decided = _garrisons(closing, marches), set()
    world.clashes = []
    for seat, order in marches:
        tile = order.tile
        if tile in decided:
            closing.drop(seat, order, say("fealty.attack_forestalled"), "R21")
        elif order.aim == "take" and (
            rival := land.stranger_beside(world, seat, tile, realms[seat])
        ):
            closing.drop(seat, order, orders.too_close(world, tile, rival), "R5")
        elif _battle(closing, seat, order, garrisons):
            decided.add(tile)


class _Garrisons:
    """The armies that stand on each attacked tile: its owner's, and those that a lord lends."""

    def __init__(self) -> None:
        self.own: Counter[str] = Counter()
        self.lent: Counter[str] = Counter()


def _garrisons(closing: Closing, marches: list[March]) -> _Garrisons:
    world, found = closing.world, _Garrisons()
    idle = {seat: closing.vaults[seat].armies for seat in closing.initiative}
    fronts: defaultdict[int, dict[str, None]] = defaultdict(dict)
    feuds = set()
    for seat, order in marches:
        idle[seat] -= order.armies
        if owner := world.tiles[order.tile].owner:
            fronts[owner][order.tile] = None
            feuds.add((seat, owner))
    aid: Counter[int] = Counter()
    for lord in closing.initiative:
        needy = [v for v in world.empires[lord].vassals if v in fronts and (lord, v) not in feuds]
        if needy and lord not in fronts:
            aid.update(_split(idle[lord] * closing.ctx.options.lord_aid // 100, needy))
    for owner, tiles in fronts.items():
        towns_first = sorted(tiles, key=lambda tile: not world.tiles[tile].town)
        found.own.update(_split(idle[owner], towns_first))
        found.lent.update(_split(aid[owner], towns_first))
    return found


def _split(armies: int, among: Sequence[T]) -> dict[T, int]:
    each, spare = divmod(armies, len(among))
    return {one: each + (index < spare) for index, one in enumerate(among)}


def _battle(closing: Closing, seat: int, order: Attack, garrisons: _Garrisons) -> bool:
    world, ctx, tile = closing.world, closing.ctx, order.tile
    owner, guards, rules = world.tiles[tile].owner, garrisons.own[tile], ctx.options
    trapped = min(order.armies, rules.trap_kills) if land.disarm(closing.state, tile) else 0
    armies, tanks = order.armies - trapped, warfare.tank_bonus(closing.view(seat))
    defence = rules.wild_defence(closing.dawn_sizes[seat])
    if owner:
        defence = world.tiles[tile].defence(rules) + guards + garrisons.lent[tile]
    throw, answer = (
        sum(ctx.roll(why, 6, side) for _ in range(rules.battle_dice))
        for why, side in (("attack", seat), ("defence", owner))
    )
    won = warfare.beats(armies, throw, defence, answer, tanks=tanks)
    toll = min(armies, defence) * rules.winner_loss // 100
    routed = -(-(guards if won else armies) * rules.loser_loss // 100)
    lost, slain = (toll, routed) if won else (routed, min(toll, guards))
    closing.vaults[seat].armies -= trapped + lost
    if owner:
        closing.vaults[owner].armies -= slain
        garrisons.own[tile] -= slain
        victory: Outcome = "taken" if order.aim == "take" else "razed"
        world.clashes.append(Clash(seat, owner, tile, victory if won else "held"))
    fight = {"armies": armies, "tanks": tanks, "throw": throw, "defence": defence, "answer": answer}
    working = say(
        "fealty.battle_sums", works=world.tiles[tile].defence(rules) if owner else None, **fight
    )
    tolls = {"trapped": trapped, "lost": trapped + lost, "slain": slain}
    report = say("fealty.battle", tile=tile, seat=seat, owner=owner, won=won, **fight, **tolls)
    ctx.emit(report, "R21", to={seat, owner} - {NATURE}, places=[tile], working=working)
    if won:
        _spoil(closing, seat, order, owner)
    return won


def _spoil(closing: Closing, seat: int, order: Attack, owner: int) -> None:
    if owner:
        closing.last_attacker[owner] = seat
    else:
        closing.settled[seat] += order.aim == "take"
        said = say("fealty.wild", seat=seat, aim=order.aim, tile=order.tile)
        closing.ctx.emit(said, "R14", places=[order.tile], quiet=True)
    if order.aim == "take":
        land.transfer(closing.state, order.tile, seat, closing.ctx)
        if owner and closing.dawn_colours[seat] == "black" and closing.ctx.options.black_points:
            closing.world.empires[seat].conquests += 1
        return
    land.raze(closing.state, order.tile)
    loot = closing.ctx.options.loot
    if owner:
        loot = min(loot, closing.vaults[owner].gold)
        closing.vaults[owner].gold -= loot
    closing.receive(seat, loot)


def announce(closing: Closing) -> None:
    """One line for each pair of empires and outcome. How many fought is for them alone.

    It comes after the politics, which a long dispatch must not cut off.
    """
    groups: defaultdict[tuple[int, int, str], list[str]] = defaultdict(list)
    for clash in closing.world.clashes:
        groups[clash.attacker, clash.defender, clash.outcome].append(clash.tile)
    for (attacker, defender, outcome), tiles in groups.items():
        said = say(
            "fealty.clash", attacker=attacker, defender=defender, outcome=outcome, tiles=tiles
        )
        closing.ctx.emit(said, "R21", places=tiles)
