"""Alliances, which last a day, and the plans that allies share."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.league.model.actions import Share
from rulesets.league.model.world import Ctx, World
from rulesets.shared.pacts import Accept, BreakPact, Decline, Pact, Propose

WARNING = (
    "An ally can still attack you. You would defend with half its points, and lose about 97 times "
    "in 100."
)


def obstacle(world: World, one: int, other: int) -> str | None:
    for seat, partner in ((one, other), (other, one)):
        if (lord := world.lord(seat)) not in (None, partner):
            assert lord is not None
            return f"{empire(seat)} is a vassal, and may ally only with {empire(lord)}."
    if world.touching(world.land(one)).isdisjoint(world.land(other)):
        return f"{empire(one)} and {empire(other)} share no border and no sea."
    return None


def eligible(world: World, seat: int) -> list[int]:
    return [s for s in sorted(world.state.realms) if s != seat and not obstacle(world, seat, s)]


def day_on_offer(world: World) -> str:
    return "today" if world.state.pacts_for_today else "tomorrow"


def propose(world: World, seat: int, action: Propose, ctx: Ctx) -> None:
    if world.state.phase == "draft":
        raise Refusal("Alliances begin once the draft is over.")
    if action.kind != "alliance":
        raise Refusal("League has only one kind of pact: an alliance for a day.")
    if action.empire != seat and (reason := obstacle(world, seat, action.empire)):
        raise Refusal(reason)
    world.state.pacts.propose(Pact(seat, action.empire, "alliance", world.state.day), "C32", ctx)
    text = f"If {empire(action.empire)} accepts now, it covers {day_on_offer(world)}. {WARNING}"
    ctx.emit(text, "R14", to=seat, quiet=True)


def accept(world: World, seat: int, action: Accept, ctx: Ctx) -> None:
    state, pacts = world.state, world.state.pacts
    offer = pacts.offer_from(action.empire, seat)
    pacts.offers.remove(offer)
    pacts.agreed.append(offer)
    if state.pacts_for_today:
        state.allies.append((offer.proposer, seat))
    day, ally = day_on_offer(world), empire(offer.proposer)
    ctx.emit(f"🤝 {ally} and {empire(seat)} are allies for {day}.", "C32", ping=[offer.proposer])
    ctx.emit(f"{ally} is your ally for {day}. {WARNING}", "R14", to=seat, quiet=True)


def decline(world: World, seat: int, action: Decline, ctx: Ctx) -> None:
    world.state.pacts.decline(seat, action.empire, "C32", ctx)


def leave(world: World, seat: int, action: BreakPact, ctx: Ctx) -> None:
    pacts = world.state.pacts
    for_tomorrow = not world.state.pacts_for_today and pacts.between(seat, action.empire)
    if action.empire in world.allies(seat) and not for_tomorrow:
        raise Refusal("Today's alliance holds until the day closes, and then ends by itself.")
    pacts.leave(seat, action.empire, "R13", ctx)


def end_window(world: World, ctx: Ctx) -> None:
    world.state.pacts_for_today, world.state.pacts.agreed = False, []
    ctx.emit("Alliances agreed from now on are for tomorrow.", "R13", quiet=True)


def renew(world: World, ctx: Ctx) -> None:
    """At dawn. What was agreed or offered yesterday stands only if it is still allowed."""
    state, pacts = world.state, world.state.pacts
    agreed = [] if state.pacts_for_today else pacts.agreed
    pacts.agreed, state.pacts_for_today = [], True
    for pact in agreed:
        pair = f"{empire(pact.proposer)} and {empire(pact.partner)}"
        if reason := obstacle(world, pact.proposer, pact.partner):
            ctx.emit(f"The alliance of {pair} falls through: {reason}", "R13")
        else:
            pacts.agreed.append(pact)
            ctx.emit(f"🤝 {pair} are allies for today.", "C32")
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
        ctx.emit(f"{empire(ally)} now sees today's targets and their sizes.", "C33", to=seat)
        ctx.emit(_plans(world, seat), "C33", to=ally)
    else:
        confidants.remove(ally)
        text = f"{empire(seat)} no longer shares its plans with {empire(ally)}."
        ctx.emit(text, "C33", to=(seat, ally))


def tell_confidants(world: World, seat: int, ctx: Ctx) -> None:
    if confidants := world.state.councils[seat].confidants:
        ctx.emit(_plans(world, seat), "C33", to=confidants, quiet=True)


def spell_plans(world: World, seat: int, plans: list[tuple[str, int]]) -> str:
    targets = ", ".join(f"{world.name(target)} ({size})" for target, size in plans)
    return f"{empire(seat)} shares its plans: {targets or 'no attacks yet'}."


def _plans(world: World, seat: int) -> str:
    attacks = world.state.councils[seat].attacks
    return spell_plans(world, seat, [(sortie.target, sortie.call.size) for sortie in attacks])
