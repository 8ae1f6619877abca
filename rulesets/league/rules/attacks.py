"""Ordering attacks: ranked and secret."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, empire
from rulesets.kernel.wording import Phrase, lines, say
from rulesets.league.model.actions import Attack, Promote
from rulesets.league.model.state import Call, Purse, Sortie
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import alliances, forecast, reach
from rulesets.league.rules.forces import points, warbands
from rulesets.league.rules.forces.purse import Hire
from rulesets.league.rules.forecast import Forecast


def read(world: World, seat: int, action: Attack) -> Sortie:
    """An order that the empire could carry out if it were the only one."""
    sortie = Sortie(action.target, _call(world, seat, action), action.origin, action.prize)
    forecast.march(world, seat, sortie, points.full_purse(world, seat), [action.target])
    _check_prizes(world, action)
    return sortie


def _call(world: World, seat: int, action: Attack) -> Call:
    sizes = world.options.battle_sizes
    asked = action.size or world.options.neutral_size
    call = warbands.read_call(world, seat, action.army, asked)
    for size in (asked, call.size):
        if size not in sizes:
            start = f"from {sizes[0]} " * (sizes[0] != sizes.step)
            raise Refusal(
                f"Sizes go {start}in steps of {sizes.step} up to {sizes[-1]}, so {size} is not one."
            )
    if action.size not in (None, call.size):
        raise Refusal(f"That army is of size {call.size}, not {action.size}. Leave the size out.")
    return call


def _check_prizes(world: World, action: Attack) -> None:
    if action.prize and not world.is_capital(action.target):
        raise Refusal("Only an attack on a capital wins a prize.")
    for prize in action.prize:
        if world.owner(prize) != world.owner(action.target) or prize == action.target:
            raise Refusal(
                f"{world.name(prize)} cannot be your prize: name another territory of the empire "
                "that you attack, and not its capital."
            )


def ranked_with(world: World, seat: int, action: Attack) -> list[Sortie]:
    """The empire's attacks once this one is ordered. It replaces any on the same target."""
    council, sortie = world.state.councils[seat], read(world, seat, action)
    if council.release:
        raise Refusal(
            f"Releasing {empire(council.release)} takes all your attacks. "
            f"{code('/league cancel')} takes that back."
        )
    others = [other for other in council.attacks if other.target != sortie.target]
    if len(others) == world.options.targets:
        raise Refusal(
            f"You have ranked {count(len(others), 'attack')}. "
            f"{code('/league cancel')} takes one back."
        )
    old = [at for at, other in enumerate(council.attacks) if other.target == sortie.target]
    others.insert(action.rank - 1 if action.rank else old[0] if old else len(others), sortie)
    return others


def order(world: World, seat: int, action: Attack, ctx: Ctx) -> None:
    world.state.councils[seat].attacks = ranked_with(world, seat, action)
    plan = forecast.forecast(world, seat)
    told = [spell(world, seat, plan, action.target, in_full=True), defence_left(world, seat, plan)]
    ctx.emit(lines(*told), "C8", to=seat, places=[action.target])
    alliances.tell_confidants(world, seat, ctx)


def promote(world: World, seat: int, action: Promote, ctx: Ctx) -> None:
    attacks, sortie = world.state.councils[seat].attacks, _ordered(world, seat, action.target)
    attacks.sort(key=lambda other: other != sortie)
    ctx.emit(say("league.promoted", place=world.name(action.target)), "C8", to=seat)
    alliances.tell_confidants(world, seat, ctx)


def _ordered(world: World, seat: int, target: str) -> Sortie:
    attacks = {sortie.target: sortie for sortie in world.state.councils[seat].attacks}
    if target not in attacks:
        others = f" Your targets: {world.names(attacks)}." if attacks else ""
        raise Refusal(f"You have ordered no attack on {world.name(target)}.{others}")
    return attacks[target]


def spell(world: World, seat: int, plan: Forecast, target: str, *, in_full: bool = False) -> Phrase:
    sortie, owner = _ordered(world, seat, target), world.owner(target)
    size, betrays = sortie.call.size, owner in world.allies(seat)
    rank = world.state.councils[seat].attacks.index(sortie) + 1
    head = say("league.target", rank=rank, place=world.name(target), owner=owner, betrays=betrays)
    if sortie.prizes:
        head = say("league.for_prize", target=head, places=world.board.names(sortie.prizes))
    if target in plan.held_back:
        return say("league.alternate", target=head, size=size, reason=plan.held_back[target])
    hired, station, _ = plan.marches[target]
    return say(
        "league.attack",
        target=head,
        hire=spell_hire(world, hired),
        stationed=bool(hired.camp),
        origin=world.name(station),
        outsized=size if warbands.total(world, hired.figures) < size and not betrays else None,
        army=(sortie.call.note if world.options.free_lists else warbands.listed(hired.figures))
        if in_full
        else None,
    )


def spell_hire(world: World, hired: Hire) -> Phrase:
    return say("league.hire", points=warbands.total(world, hired.figures), cost=hired.cost)


def defence_left(world: World, seat: int, plan: Forecast) -> Phrase:
    warning = unguarded(world, seat, plan.purse)
    return say("league.defence_left", purse=spell_purse(world, plan.purse), warning=warning)


def spell_purse(world: World, purse: Purse) -> Phrase:
    stations = world.board.names(dict.fromkeys(camp.place for camp in purse.camps))
    return say("league.purse", points=purse.points, armies=len(purse.camps), stations=stations)


def bare(world: World, seat: int, purse: Purse) -> list[str]:
    """The land in a rival's reach that could not meet even the smallest attack in full."""
    return [
        place
        for place in (world.land(seat) if purse.points < world.options.battle_sizes[0] else ())
        if not any(world.covers(camp.place, place) for camp in purse.camps)
        and reach.threats(world, place)
    ]


def unguarded(world: World, seat: int, purse: Purse) -> Phrase | None:
    places, guard = bare(world, seat, purse), say("league.guard", points=purse.points)
    if world.capital(seat) in places:
        return say("league.capital_exposed", guard=guard)
    return say("league.exposed", guard=guard, places=world.board.names(places)) if places else None
