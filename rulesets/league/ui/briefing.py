"""A player's own page: their points, what they can field, and what they have ordered."""

from rulesets.kernel.prompts import Briefing
from rulesets.kernel.text import bold, count, empire, listing
from rulesets.league.model.world import World
from rulesets.league.rules import alliances, attacks, contests, draft, forecast, reach, table
from rulesets.league.rules.forces import armies, defence, points, warbands
from rulesets.shared.table_battles import perks

_SHOWN_FIGURES = 3


def briefing(world: World) -> Briefing:
    seat, phase = world.viewer, world.state.phase
    if seat is None:
        return Briefing([])
    if phase == "draft":
        return _draft(world, seat)
    position = [_empire(world, seat)]
    if phase == "over":
        return Briefing(position)
    if phase == "orders":
        armies_of = _sizes if world.options.free_lists else _best_figures
        position += [_pool(world, seat), armies_of(world, seat)]
    if held := perks.of_sides(world.state.battles, world.state.owners, [seat]):
        position.append(str(held))
    position += _affairs(world, seat)
    orders = _orders(world, seat) if phase == "orders" else _battles(world, seat)
    if phase == "orders" and not orders:
        position.append(_next_step(world, seat))
    return Briefing(position, orders, _standing(world, seat))


def _draft(world: World, seat: int) -> Briefing:
    state, left, turn = world.state, draft.picks_left(world, seat), draft.turn(world)
    lines = [f"You hold {world.names(land)}."] if len(land := world.land(seat)) > 1 else []
    if not world.capital(seat):
        lines.append("Choose a capital. One on a sea can be attacked from all of its shores.")
    elif left:
        lines.append(f"Take {left} more around your capital, {world.name(world.capital(seat))}.")
    if left and not world.options.free_lists:
        lines.append("Each faction and keyword that you hold unlocks its own figures.")
    if turn:
        lines.append(bold("It is your turn.") if turn == seat else f"{empire(turn)} picks next.")
    wishes = draft.open_wishes(world, seat)
    orders = [f"Your list: {world.names(wishes, 'or')}."] if wishes else []
    return Briefing(lines, orders + ["The rest is picked for you."] * (seat in state.done))


def _empire(world: World, seat: int) -> str:
    size = bold(count(len(world.land(seat)), "territory", "territories"))
    return f"{size}, ruled from {world.name(world.capital(seat))}."


def _pool(world: World, seat: int) -> str:
    changes = {
        "{} for choosing your capital last": points.amends(world, seat),
        "{} paid in tribute": points.owed(world, seat),
        "{} of tribute": points.collected(world, seat),
        "{} given away": points.given(world, seat),
        "{} in gifts": points.received(world, seat),
    }
    after = listing(text.format(amount) for text, amount in changes.items() if amount)
    total = bold(f"{points.full_purse(world, seat).points} EP")
    return f"{total} (empire points) to spend today{f', counting {after}' if after else ''}."


def _best_figures(world: World, seat: int) -> str:
    pool = points.full_purse(world, seat).points
    affordable = (figure for figure in world.unlocked(seat) if figure.price() <= pool)
    figures = sorted(affordable, key=lambda f: (-f.power, -f.cost, f.name))
    best = (f"{f.name} ({f.cost} points, {f.price()} EP)" for f in figures)
    return f"You can field {listing(best, most=_SHOWN_FIGURES) or 'nobody'}."


def _sizes(world: World, seat: int) -> str:
    return f"Each point of an army costs 1 EP. Battles are of {world.options.sizes}."


def _affairs(world: World, seat: int) -> list[str]:
    state, lord = world.state, world.lord(seat)
    tomorrow = [] if state.pacts_for_today else state.pacts.partners(seat)
    taken = (capture.place for capture in state.captures if capture.loser == seat)
    lost = [place for place in taken if world.owner(place) != seat]  # A prize can come back.
    threats = reach.threats(world, world.capital(seat)) if state.phase == "orders" else []
    facts = {
        "Your lord": empire(lord) if lord else "",
        "Your vassals": listing(map(empire, world.vassals(seat))),
        "Allies today": listing(map(empire, world.allies(seat))),
        "Allies tomorrow": listing(map(empire, tomorrow)),
        "Lost at the last close": world.names(lost),
        "In reach of your capital": listing(
            f"{empire(rival)} ({points.pool(world, rival)} EP)" for rival in threats
        ),
        "✂️ Link to your capital today, or lose": world.names(
            place for place in world.land(seat) if place in state.cut_off
        ),
    }
    lines = [f"{label}: {value}." for label, value in facts.items() if value]
    return lines + [
        str(alliances.spell_plans(world, *each)) for each in sorted(world.shared.items())
    ]


def _next_step(world: World, seat: int) -> str:
    if alliances.come_first(world):
        return "Allies are declared first. Orders open when that time is up, or all are done."
    if seat in world.state.done:
        return "You have passed, so all your points defend you. You may still attack."
    again = world.options.armies_paid == "once" and world.options.attacks > 1
    hint = " One army can make several, if they are all beside it." * again
    return f"Order up to {count(world.options.attacks, 'attack')}.{hint}"


def _orders(world: World, seat: int) -> list[str]:
    council, plan = world.state.councils[seat], forecast.forecast(world, seat)
    lines = [str(attacks.spell(world, seat, plan, sortie.target)) for sortie in council.attacks]
    if lines:
        lines.append(str(attacks.defence_left(world, seat, plan)))
    if council.release:
        lines.append(f"Release {empire(council.release)}.")
    if world.state.volunteers:
        lines.append("Defend the first unclaimed territory that a rival attacks alone.")
    if council.confidants:
        lines.append(f"Your plans are shown to {listing(map(empire, sorted(council.confidants)))}.")
    return lines


def _battles(world: World, seat: int) -> list[str]:
    state, purse = world.state, world.state.councils[seat].purse
    lines = []
    for booking, line in zip(
        state.battles.of(seat), table.DESK.lines(state.battles, seat), strict=True
    ):
        lines.append(line)
        if paper := booking.lists.get(seat):
            may_change = booking.stage == "muster" and seat not in booking.locked
            unless = "Unless you muster another" if may_change else "Your list"
            lines.append(f"{unless}: {paper.words}")
    for front in state.fronts:
        if front.involves(seat) and all(b.place != front.target for b in state.battles.of(seat)):
            won = front.victor == seat or (front.victor is None and front.defender == seat)
            beaten = front.settled or (front.is_bracket and seat not in front.seeds)
            fate = (
                "won" if won and front.settled else "lost" if beaten else "waiting for an opponent"
            )
            lines.append(
                f"{world.name(front.target)}: {'carried over' if front.carried else fate}."
            )
    if purse and (contests.open_to(world, seat) or defence.unmanned(world, seat)):
        lines.append(str(attacks.spell_purse(world, purse)))
    return lines


def _standing(world: World, seat: int) -> list[str]:
    council = world.state.councils[seat]
    lines = [
        f"Defend {where} with {council.guards.get(post, 'the strongest that you can pay for')}."
        for post, where in armies.POSTS.items()
        if not world.options.free_lists
    ]
    if world.lord(seat):
        lines.append(f"On outgrowing your lord: {'stay loyal' if council.loyal else 'break free'}.")
    return lines + [
        f"{bold(name)} ({armies.costs(world, army)}): {warbands.spell(army, most=2)}."
        for name, army in sorted(council.armies.items())
    ]
