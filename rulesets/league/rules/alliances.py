"""Alliances, which last a day, and the plans that allies share."""

from rulesets.kernel.forms import Action
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.league.model.actions import Share
from rulesets.league.model.world import Ctx, World
from rulesets.shared.battle_options import CLASH
from rulesets.shared.pacts import Accept, BreakPact, Decline, Pact, Propose


def warning(world: World) -> Phrase:
    """The odds that it quotes are those of the standard dice."""
    options = world.options
    changed = (options.fields()[name].ask.topic for name in options.differences())
    usual_dice = not options.at_table and CLASH.title not in changed
    return say("league.ally_warning", percent=options.betrayal_pct, usual_dice=usual_dice)


def come_first(world: World) -> bool:
    """Whether orders are waiting for the day's allies to be declared."""
    state = world.state
    early = world.options.alliances == "before_orders"
    return early and state.phase == "orders" and state.pacts_for_today


def too_late(world: World) -> bool:
    """Whether an alliance could only be for a day that will not be played."""
    return not world.state.pacts_for_today and world.state.day == world.options.length


def vet(world: World, action: Action) -> None:
    if isinstance(action, Propose | Accept) and too_late(world):
        raise Refusal("This is the last day, and its alliances have closed.")


def obstacle(world: World, one: int, other: int) -> Phrase | None:
    for seat, partner in ((one, other), (other, one)):
        if (lord := world.lord(seat)) not in (None, partner):
            assert lord is not None
            return say("league.vassal_allies", vassal=seat, lord=lord)
    if world.touching(world.land(one)).isdisjoint(world.land(other)):
        return say("league.no_border", seat=one, other=other)
    return None


def eligible(world: World, seat: int) -> list[int]:
    return [s for s in sorted(world.state.realms) if s != seat and not obstacle(world, seat, s)]


def day_on_offer(world: World) -> Phrase:
    return say("league.pact_day", today=world.state.pacts_for_today)


def propose(world: World, seat: int, action: Propose, ctx: Ctx) -> None:
    if world.state.phase == "draft":
        raise Refusal("Alliances begin once the draft is over.")
    if action.kind != "alliance":
        raise Refusal("League has only one kind of pact: an alliance for a day.")
    if action.empire != seat and (reason := obstacle(world, seat, action.empire)):
        raise Refusal(reason)
    offer = Pact(seat, action.empire, "alliance", world.state.day)
    world.state.pacts.propose(offer, "C32", ctx, action)
    covers = say("league.offer_covers", other=action.empire, day=day_on_offer(world))
    ctx.emit(sentences(covers, warning(world)), "R14", to=seat, quiet=True)


def accept(world: World, seat: int, action: Accept, ctx: Ctx) -> None:
    state, pacts = world.state, world.state.pacts
    offer = pacts.offer_from(action.empire, seat)
    pacts.offers.remove(offer)
    pacts.agreed.append(offer)
    if state.pacts_for_today:
        state.allies.append((offer.proposer, seat))
    day, ally = day_on_offer(world), offer.proposer
    ctx.emit(say("league.allied", seat=ally, other=seat, day=day), "C32", ping=[offer.proposer])
    ctx.emit(
        sentences(say("league.your_ally", other=ally, day=day), warning(world)),
        "R14",
        to=seat,
        quiet=True,
    )


def decline(world: World, seat: int, action: Decline, ctx: Ctx) -> None:
    world.state.pacts.decline(seat, action.empire, "C32", ctx, action.motive)


def leave(world: World, seat: int, action: BreakPact, ctx: Ctx) -> None:
    pacts = world.state.pacts
    for_tomorrow = not world.state.pacts_for_today and pacts.between(seat, action.empire)
    if action.empire in world.allies(seat) and not for_tomorrow:
        raise Refusal("Today's alliance holds until the day closes, and then ends by itself.")
    pacts.leave(seat, action.empire, "R13", ctx)


def end_window(world: World, ctx: Ctx) -> None:
    state = world.state
    if come_first(world):
        state.done = set()
        ctx.emit(say("league.orders_open"), "R13", ping=sorted(state.realms))
    state.pacts_for_today, state.pacts.agreed = False, []
    closed = "league.last_pacts" if too_late(world) else "league.pacts_closed"
    ctx.emit(say(closed), "R13", quiet=True)


def renew(world: World, ctx: Ctx) -> None:
    """At dawn. What was agreed or offered yesterday stands only if it is still allowed."""
    state, pacts = world.state, world.state.pacts
    agreed = [] if state.pacts_for_today else pacts.agreed
    pacts.agreed, state.pacts_for_today = [], True
    for pact in agreed:
        pair = {"seat": pact.proposer, "other": pact.partner}
        if reason := obstacle(world, pact.proposer, pact.partner):
            ctx.emit(say("league.falls_through", reason=reason, **pair), "R13")
        else:
            pacts.agreed.append(pact)
            ctx.emit(say("league.allied", day=day_on_offer(world), **pair), "C32")
    state.allies = [(pact.proposer, pact.partner) for pact in pacts.agreed]
    pacts.lapse(state.day - 1)
    drop_void_offers(world)


def drop_void_offers(world: World) -> None:
    pacts = world.state.pacts
    pacts.offers = [o for o in pacts.offers if not obstacle(world, o.proposer, o.partner)]


def share(world: World, seat: int, action: Share, ctx: Ctx) -> None:
    ally, confidants = action.empire, world.state.councils[seat].confidants
    if ally not in world.allies(seat):
        raise Refusal(f"Plans are shared with allies, and {empire(ally)} is not yours today.")
    if action.allow == (ally in confidants):
        raise Refusal(
            f"{empire(ally)} {'already sees' if action.allow else 'cannot see'} your plans."
        )
    if action.allow:
        confidants.add(ally)
        ctx.emit(say("league.sharing", other=ally), "C33", to=seat)
        # News is kept, and plans change: the ally's panel shows them as they stand.
        ctx.emit(say("league.shown_plans", seat=seat), "C33", to=ally)
        ctx.emit(_plans(world, seat), "C33", to=ally, quiet=True)
    else:
        confidants.remove(ally)
        ctx.emit(say("league.not_sharing", seat=seat, other=ally), "C33", to=(seat, ally))


def tell_confidants(world: World, seat: int, ctx: Ctx) -> None:
    if confidants := world.state.councils[seat].confidants:
        ctx.emit(_plans(world, seat), "C33", to=confidants, quiet=True)


def spell_plans(world: World, seat: int, plans: list[tuple[str, int]]) -> Phrase:
    targets = [{"place": world.name(target), "size": size} for target, size in plans]
    return say("league.plans", seat=seat, targets=targets)


def _plans(world: World, seat: int) -> Phrase:
    attacks = world.state.councils[seat].attacks
    return spell_plans(world, seat, [(sortie.target, sortie.call.size) for sortie in attacks])
