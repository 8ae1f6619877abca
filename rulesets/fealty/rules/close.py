"""The close of a round."""

from collections import Counter

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Abandon, Annex, Build, Scout
from rulesets.fealty.model.state import NATURE, Ctx, Report, State
from rulesets.fealty.model.superseded import as_revision_1
from rulesets.fealty.rules import battles, building, conversion, orders, treasury
from rulesets.fealty.rules.closing import Closing
from rulesets.fealty.rules.offers import still_apt, tell_lapsed
from rulesets.fealty.rules.standings import places_by, standings_of
from rulesets.kernel import days
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say


def close(state: State, ctx: Ctx) -> None:
    closing, held = Closing(state, ctx), _holdings(state)
    _forget_former_lords(closing)
    marches, wished = battles.muster(closing), conversion.wishes(closing)
    conversion.reserve_fees(closing, wished)
    marches = conversion.concede(closing, marches, wished)
    for seat, order in closing.orders(Abandon):
        closing.relinquish(seat, order.tile)
    battles.fight(closing, marches)
    _annex(closing)
    _build(closing)
    scouts = [
        (s, o.empire)
        for s, o in closing.orders(Scout)
        if closing.pay(s, o, ctx.options.scout_price)
    ]
    conversion.convert(closing, wished)
    conversion.expel(closing)
    conversion.reassign(closing)
    treasury.give(closing)
    treasury.collect(closing)
    battles.announce(closing)
    _announce_growth(closing)
    _destroy(closing)
    state.world.changed = sorted({tile for tile, _ in held ^ _holdings(state)})
    _lapse(closing)
    _report(closing, scouts)
    _dawn(closing)


def _holdings(state: State) -> set[tuple[str, int]]:
    return {(tile, seat) for seat, one in state.world.empires.items() for tile in one.land}


def _forget_former_lords(closing: Closing) -> None:
    """Before any new oath is sworn, which would otherwise bring a lord's old orders back."""
    for seat, vault in () if as_revision_1(closing.ctx.options) else closing.vaults.items():
        lords = closing.world.empires[seat].lords
        vault.instructions = {s: words for s, words in vault.instructions.items() if s in lords}


def _annex(closing: Closing) -> None:
    world, realms = closing.world, chain.realms(closing.world)
    bought: Counter[int] = Counter()
    for seat, order in closing.orders(Annex):
        tile, price = (
            order.tile,
            closing.ctx.options.next_tile_price(closing.dawn_sizes[seat] + bought[seat]),
        )
        if owner := world.tiles[tile].owner:
            closing.drop(seat, order, say("fealty.annex_forestalled", owner=owner), "R20")
        elif stranger := land.stranger_beside(world, seat, tile, realms[seat]):
            closing.drop(seat, order, orders.too_close(world, tile, stranger), "R5")
        elif closing.pay(seat, order, price):
            land.transfer(closing.state, tile, seat, closing.ctx)
            bought[seat] += 1
            closing.finished[seat].append(tile)
            closing.ctx.emit(
                say("fealty.annexed", seat=seat, tile=tile), "R14", places=[tile], quiet=True
            )
    closing.settled += bought


def _announce_growth(closing: Closing) -> None:
    if settled := +closing.settled:
        seats = sorted(settled) if len(settled) < 4 else []
        said = say("fealty.growth", seats=seats, empires=len(settled), tiles=settled.total())
        closing.ctx.emit(said, "R14")


def _build(closing: Closing) -> None:
    for seat, order in closing.orders(Build):
        view = closing.view(seat)
        try:
            building.settle(view, order, ())
        except Refusal as refusal:
            closing.drop(seat, order, refusal.reason, "R20")
            continue
        if closing.pay(seat, order, view.price(order)):
            building.erect(view, order)
            closing.finished[seat].append(building.spell(view, order))


def _destroy(closing: Closing) -> None:
    world = closing.world
    for seat in closing.initiative:
        fallen, vault = world.empires[seat], closing.vaults[seat]
        if any(not world.tiles[tile].razed for tile in fallen.land):
            continue
        victor = closing.last_attacker.get(seat)
        if victor and not world.empires[victor].out:
            closing.vaults[victor].gold += vault.gold
            closing.ctx.emit(say("fealty.seized", other=seat, gold=vault.gold), "R17", to=victor)
        for heir in fallen.lords[:1]:
            for vassal in fallen.vassals:
                chain.bind(world, vassal, heir)
        chain.free_vassals(world, seat)
        chain.leave_lords(world, seat)
        for tile in list(fallen.land):
            land.transfer(closing.state, tile, NATURE, closing.ctx)
        world.pacts.forget(seat)
        fallen.out, vault.gold, vault.armies = True, 0, 0
        closing.ctx.emit(say("fealty.destroyed", seat=seat), "C24", ping=[seat])


def _lapse(closing: Closing) -> None:
    world, rounds = closing.world, closing.ctx.options.offer_rounds
    unanswered, world.offers = [offer for offer in world.offers if offer.silent], []
    for offer in unanswered:
        if world.day < offer.day + rounds - 1 and still_apt(world, offer, closing.dawn_colours):
            world.offers.append(offer)
        else:
            tell_lapsed(offer, closing.ctx)
    for seat, ally in world.notices:
        if world.pacts.between(seat, ally):
            world.pacts.leave(seat, ally, "R15", closing.ctx)
    world.pacts.lapse(world.day + 2 - rounds)
    world.notices, world.rebuffs = [], []


def _report(closing: Closing, scouts: list[tuple[int, int]]) -> None:
    for seat, target in scouts:
        vault, readers = closing.vaults[target], {seat, *closing.world.pacts.partners(seat)}
        readers.discard(target)
        for reader in readers:
            report = Report(closing.world.day + 1, vault.gold, vault.armies)
            closing.vaults[reader].reports[target] = report
        said = say("fealty.scouted", other=target, gold=vault.gold, armies=vault.armies)
        closing.ctx.emit(said, "R20", to=readers)


def _dawn(closing: Closing) -> None:
    world, ctx = closing.world, closing.ctx
    vaults = {seat: closing.vaults[seat] for seat in world.living()}
    world.ranks = {
        "gold": places_by({seat: vault.gold for seat, vault in vaults.items()}),
        "armies": places_by({seat: vault.armies for seat, vault in vaults.items()}),
    }
    world.done = set()
    world.over = days.end_if_last(world.day, ctx, lambda: standings_of(world, ctx.options))
    if not world.over:
        world.day += 1
        ctx.dawn()
