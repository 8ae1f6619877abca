"""Several easy attacks in one order, with the troops for each counted out for the player."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, zip_longest

from rulesets.deluxe.model.actions import Attack, Sweep
from rulesets.deluxe.model.state import State
from rulesets.deluxe.model.units import TROOPS, Kind, spell
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import orders
from rulesets.deluxe.rules.moving.muster import Muster
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.shared.counts import ALL

EDGE = 2
"""The attackers' values must add up to this many times the defenders'."""


def force_for(war: War, land: str) -> Counter[Kind] | None:
    """Infantry and armour by turns, over land, until there are enough. None if there never are."""
    if war.is_sea(land) or war.friendly(land) or war.battle_at(land):
        return None
    techs = () if war.revision_1 else war.position.techs(war.position.owners.get(land))
    need = EDGE * sum(war.rules.defence(piece.kind, techs) for piece in war.enemies(land))
    marchers = Muster(war, "battle", land).gather(dict.fromkeys(TROOPS, ALL)).legs
    files = ([leg.piece.kind for leg in marchers if leg.piece.kind == kind] for kind in TROOPS)
    force = Counter[Kind]()
    for kind in filter(None, chain(*zip_longest(*files))):
        force[kind] += 1
        if sum(war.rules.attack(each) for each in force.elements()) >= need:
            return force
    return None


def easy_targets(war: War) -> Iterator[tuple[str, Counter[Kind]]]:
    near = {land for place, _ in war.everywhere(TROOPS) for land in war.geography.within(place, 2)}
    for land in sorted(near, key=war.name):
        if force := force_for(war, land):
            yield land, force


def sweep(state: State, action: Sweep, ctx: Ctx) -> None:
    """Each attack is an order of its own, and can be taken back like any other."""
    war, attacks, left_out = orders.war_of(state.position.copy(), ctx), [], []
    for land in sorted(set(action.targets), key=war.name):
        if force := force_for(war, land):
            attacks.append(Attack(land, spell(force)))
            orders.carry_out(war, attacks[-1])
        else:
            left_out.append(war.name(land))
    too_few = say("deluxe.too_few", places=left_out)
    if not attacks:
        raise Refusal(too_few)
    orders.give(state, attacks, ctx)
    if left_out:
        ctx.emit(too_few, "A3", to=orders.planners(war, ctx), quiet=True)
