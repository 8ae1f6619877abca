"""Deciding which of the ranked attacks go ahead."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.league.model.state import Front, Sortie, Warband
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import forecast
from rulesets.league.rules.forces import points


def allocate(world: World, ctx: Ctx) -> None:
    """Rank by rank; within a rank the larger size first, and then by initiative."""
    councils = world.state.councils
    initiative = ctx.initiative(councils)
    ctx.emit(say("kernel.initiative", seats=initiative), "R3", quiet=True)
    for seat, council in councils.items():
        council.purse = points.full_purse(world, seat)
    for rank in range(world.options.targets):
        entries = [(s, councils[s].attacks[rank]) for s in initiative if councils[s].attacks[rank:]]
        for seat, sortie in sorted(entries, key=lambda entry: -entry[1].call.size):
            try:
                _launch(world, seat, sortie)
            except Refusal as refusal:
                said = say("league.skipped", place=world.name(sortie.target), reason=refusal.reason)
                ctx.emit(said, "R3", to=seat, places=[sortie.target])
    for council in councils.values():
        council.attacks, council.confidants = [], set()


def _launch(world: World, seat: int, sortie: Sortie) -> None:
    fronts, council = world.state.fronts, world.state.councils[seat]
    if sum(w.seat == seat for front in fronts for w in front.attackers) == world.options.attacks:
        return
    owner = world.owner(sortie.target)
    front = next((front for front in fronts if front.target == sortie.target), None)
    defences = [front for front in fronts if owner and front.defender == owner]
    if owner and front:
        raise Refusal(say("league.forestalled", other=front.attackers[0].seat))
    if owner and len(defences) == world.options.defences:
        raise Refusal(say("league.attacked_twice", owner=owner, times=len(defences)))
    assert council.purse is not None
    targets = [other.target for other in council.attacks]
    hired, station, council.purse = forecast.march(world, seat, sortie, council.purse, targets)
    warband = Warband(seat, station, hired.figures, sortie.prizes, sortie.call.note)
    if front:
        front.attackers.append(warband)
        return
    betrayal = owner in world.allies(seat) and not any(f.involves(seat) for f in defences)
    world.state.realms[seat].betrayals += betrayal
    size, percent = sortie.call.size, world.options.betrayal_pct
    fronts.append(Front(sortie.target, size, [warband], owner, betrayal, betrayal_pct=percent))
