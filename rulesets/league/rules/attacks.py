"""Ordering attacks: up to five, ranked and secret."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, empire, listing
from rulesets.league.model.actions import LARGEST_SIZE, MAX_TARGETS, Attack, Promote
from rulesets.league.model.state import Call, Purse, Sortie
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import alliances, forecast, reach
from rulesets.league.rules.forces import points, warbands
from rulesets.league.rules.forces.purse import Hire
from rulesets.league.rules.forces.warbands import STEP
from rulesets.league.rules.forecast import Forecast


def read(world: World, seat: int, action: Attack) -> Sortie:
    """An order that the empire could carry out if it were the only one."""
    sortie = Sortie(action.target, _call(world, seat, action), action.origin, action.prize)
    forecast.march(world, seat, sortie, points.full_purse(world, seat), [action.target])
    _check_prizes(world, action)
    return sortie


def _call(world: World, seat: int, action: Attack) -> Call:
    call = warbands.read_call(world, seat, action.army, action.size or STEP)
    for size in (action.size or STEP, call.size):
        if size % STEP or not 0 < size <= LARGEST_SIZE:
            raise Refusal(
                f"Sizes go in hundreds from {STEP} to {LARGEST_SIZE}, so {size} is not one."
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
    if len(others) == MAX_TARGETS:
        raise Refusal(
            f"You have ranked {MAX_TARGETS} attacks. {code('/league cancel')} takes one back."
        )
    old = [at for at, other in enumerate(council.attacks) if other.target == sortie.target]
    others.insert(action.rank - 1 if action.rank else old[0] if old else len(others), sortie)
    return others


def order(world: World, seat: int, action: Attack, ctx: Ctx) -> None:
    world.state.councils[seat].attacks = ranked_with(world, seat, action)
    plan = forecast.forecast(world, seat)
    lines = [spell(world, seat, plan, action.target, in_full=True), defence_left(world, seat, plan)]
    ctx.emit("\n".join(lines), "C8", to=seat, places=[action.target])
    alliances.tell_confidants(world, seat, ctx)


def promote(world: World, seat: int, action: Promote, ctx: Ctx) -> None:
    attacks, sortie = world.state.councils[seat].attacks, _ordered(world, seat, action.target)
    attacks.sort(key=lambda other: other != sortie)
    ctx.emit(f"{world.name(action.target)} is now your first attack.", "C8", to=seat)
    alliances.tell_confidants(world, seat, ctx)


def _ordered(world: World, seat: int, target: str) -> Sortie:
    attacks = {sortie.target: sortie for sortie in world.state.councils[seat].attacks}
    if target not in attacks:
        others = f" Your targets: {world.names(attacks)}." if attacks else ""
        raise Refusal(f"You have ordered no attack on {world.name(target)}.{others}")
    return attacks[target]


def spell(world: World, seat: int, plan: Forecast, target: str, *, in_full: bool = False) -> str:
    attacks = world.state.councils[seat].attacks
    sortie, owner = _ordered(world, seat, target), world.owner(target)
    betrays = "🗡️ betrays " * (owner in world.allies(seat))
    whose = "" if owner is None else f" ({betrays}{empire(owner)})"
    head = f"{code(str(attacks.index(sortie) + 1))} {bold(world.name(target))}{whose}"
    if target in plan.held_back:
        why = plan.held_back[target] and f" As things stand: {plan.held_back[target]}"
        return f"{head}: an alternate of size {sortie.call.size}, if another is skipped.{why}"
    hired, station, _ = plan.marches[target]
    army = f"{'with the army at' if hired.camp else 'from'} {world.name(station)}"
    line = f"{head}: {spell_hire(world, hired)}, {army}."
    if warbands.total(world, hired.figures) < sortie.call.size and not betrays:
        line += f" The defender may bring {sortie.call.size}."
    return f"{line}\n{warbands.spell(hired.figures)}." if in_full else line


def spell_hire(world: World, hired: Hire) -> str:
    cost = f"{hired.cost} EP" if hired.cost else "free"
    return f"{warbands.total(world, hired.figures)} points, {cost}"


def defence_left(world: World, seat: int, plan: Forecast) -> str:
    return spell_purse(world, plan.purse) + (
        f"\n⚠️ {warning}" if (warning := unguarded(world, seat, plan.purse)) else ""
    )


def spell_purse(world: World, purse: Purse) -> str:
    stations = world.names(dict.fromkeys(camp.place for camp in purse.camps))
    armies = "army" if len(purse.camps) == 1 else "armies"
    nearby = f", and your {armies} in and around {stations}" if stations else ""
    return f"Left to defend with: {bold(f'{purse.points} EP')}{nearby}."


def bare(world: World, seat: int, purse: Purse) -> list[str]:
    """The land in a rival's reach that could not meet even the smallest attack in full."""
    return [
        place
        for place in (world.land(seat) if purse.points < STEP else ())
        if not any(world.covers(camp.place, place) for camp in purse.camps)
        and reach.threats(world, place)
    ]


def unguarded(world: World, seat: int, purse: Purse) -> str | None:
    places = bare(world, seat, purse)
    defence = f"only {purse.points} EP" if purse.points else "nobody"
    if world.capital(seat) in places:
        return f"Your capital is in a rival's reach, with {defence} to defend it."
    exposed = listing(map(world.name, places), most=3)
    return f"That leaves {defence} to defend {exposed}, in a rival's reach." if places else None
