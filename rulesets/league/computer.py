"""The computer player: the attack that is worth most for its points, while one is worth making."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.league import attacks, battles, contests, forecast, points, reach, table, warbands
from rulesets.league import purse as purses
from rulesets.league.actions import LARGEST_SIZE, MOST_TARGETS, Attack
from rulesets.league.forecast import ATTACKS_A_DAY, DEFENCES_A_DAY
from rulesets.league.state import Grade, Purse
from rulesets.league.warbands import STEP
from rulesets.league.world import World
from rulesets.shared.clash import POWER
from rulesets.shared.pacts import Accept, Decline

NEUTRAL, RIVAL, CAPITAL = 1.0, 1.5, 5.0
"""What winning is worth."""
GATEWAY = 0.2
"""Added for land beside a capital, to guard its own or to get at another's."""
EXPECTED_DEFENCE = 0.5
"""The part of its pool that a rival is taken to have for one battle."""
KEEP_FOR_LAND, KEEP_FOR_CAPITAL = 0.1, 0.45
SPENDING = 0.5
"""What the whole pool is worth unspent."""
IDLE_ATTACK = 0.3
"""What is lost for each later attack that could not be paid for."""
_ELITE_POWER = 155
_CONSIDERED = 8


class _Idea(NamedTuple):
    gain: float
    target: str
    army: str
    origin: str


def computer(world: World, rng: Rng) -> Action:
    seat, state = world.viewer, world.state
    assert seat is not None
    for offer in state.pacts.offers_to(seat):
        return (
            Accept(offer.proposer)
            if _trusts(world, seat, offer.proposer)
            else Decline(offer.proposer)
        )
    if state.phase == "battles" and seat not in contests.undecided(world):
        return table.DESK.computer(state.battles, seat) or Done()
    if state.phase == "orders" and not state.councils[seat].release:
        for idea in sorted(_ideas(world, seat, rng), reverse=True):
            attack = Attack(idea.target, army=idea.army, origin=idea.origin)
            with suppress(Refusal):
                attacks.ranked_with(world, seat, attack)
                return attack
    return Done()


def _trusts(world: World, seat: int, other: int) -> bool:
    """Never a traitor, nor one that it is attacking or that is running away with the game."""
    targets = [world.owner(sortie.target) for sortie in world.state.councils[seat].attacks]
    modest = 2 * len(world.land(other)) <= 3 * len(world.land(seat))
    return modest and other not in targets and not world.state.realms[other].betrayals


def _ideas(world: World, seat: int, rng: Rng) -> Iterator[_Idea]:
    ordered = [sortie.target for sortie in world.state.councils[seat].attacks]
    if len(ordered) == MOST_TARGETS:
        return
    purse = forecast.forecast(world, seat, most=ATTACKS_A_DAY - 1).purse
    worth = _worths(world, seat, ordered, rng)
    later = max(0, ATTACKS_A_DAY - 1 - len(ordered))
    pool, capital = points.full_purse(world, seat).points, world.capital(seat)
    keep_near, keep_far = _reserves(world, seat, pool)
    guarded = any(world.covers(camp.place, capital) for camp in purse.camps)
    foes = {s: EXPECTED_DEFENCE * points.pool(world, s) for s in world.state.realms}

    def chance(target: str, size: float, power: float) -> float:
        return _chance(world, target, size, power, foes.get(world.owner(target) or 0, 0))

    for target, origin, stationed in _approaches(world, seat, purse, worth):
        near = [other for other in world.borders(origin) if other != target and other in worth]
        keep = keep_near if guarded or world.covers(origin, capital) else keep_far
        for grade, size, power, cost in _warbands(world, target, stationed, purse.points - keep):
            again = sorted((worth[p] * chance(p, size, power) for p in near), reverse=True)[:later]
            gain = worth[target] * chance(target, size, power) + sum(again) - SPENDING * cost / pool
            affordable = (purse.points - keep - cost) // STEP
            gain -= IDLE_ATTACK * max(0, later - len(again) - max(0, affordable))
            if gain > 0:
                yield _Idea(gain, target, f"{grade} {warbands.size_of(size)}", origin)


def _worths(world: World, seat: int, ordered: list[str], rng: Rng) -> dict[str, float]:
    state, land = world.state, world.land(seat)
    keys, hit = {state.keys.get(place) for place in land}, [world.owner(place) for place in ordered]
    sizes = {other: len(world.land(other)) for other in state.realms}
    severed = world.touching(state.cut_off.intersection(land))
    capitals = [world.capital(other) for other in state.realms if world.lord(other) != seat]
    gateways = {place for capital in capitals for place in world.borders(capital)}
    worth = {}
    for place in reach.targets(world, seat):
        owner = world.owner(place)
        spent = owner and hit.count(owner) >= DEFENCES_A_DAY
        if place in ordered or spent or owner in world.allies(seat):
            continue
        value = NEUTRAL if owner is None else CAPITAL if world.is_capital(place) else RIVAL
        if owner:
            value *= (
                0.5 if world.lord(owner) == seat else 0.8 + 0.4 * sizes[owner] / max(sizes.values())
            )
        friends = sum(world.owner(other) == seat for other in world.borders(place))
        value += (
            0.05 * friends + 0.1 * (state.keys.get(place) not in keys) + 0.5 * (place in severed)
        )
        value += GATEWAY * (place in gateways)
        worth[place] = value * (0.9 + rng.below(21) / 100)
    return worth


def _reserves(world: World, seat: int, pool: int) -> tuple[int, int]:
    """The points to keep if an army is stationed by the capital, and if none is."""
    if reach.in_danger(world, seat, world.capital(seat)):
        return int(pool * KEEP_FOR_LAND), int(pool * KEEP_FOR_CAPITAL)
    return (int(pool * KEEP_FOR_LAND),) * 2


def _approaches(
    world: World, seat: int, purse: Purse, worth: dict[str, float]
) -> list[tuple[str, str, int]]:
    """The few best of: a target, where to attack it from, and the points stationed there."""
    around = {
        place: sorted((worth[p] for p in world.borders(place) if p in worth), reverse=True)
        for place in world.land(seat)
    }
    found = []
    for target in worth:
        camps = purses.camps_near(world, purse, target)
        stationed, origin = max(
            ((warbands.total(world, camp.figures), camp.place) for camp in camps), default=(0, "")
        )
        origin = origin or max(reach.origins(world, seat, target), key=lambda p: sum(around[p][:3]))
        promise = worth[target] + 2 * bool(stationed) + 0.3 * sum(around[origin][:3])
        found.append((world.owner(target) is None, promise, (target, origin, stationed)))
    found.sort(reverse=True)
    neutrals = [each for is_neutral, _, each in found if is_neutral]
    return neutrals[: _CONSIDERED // 2] + [
        each for _, _, each in found[len(neutrals) :][:_CONSIDERED]
    ]


def _warbands(
    world: World, target: str, stationed: int, budget: int
) -> Iterator[tuple[Grade, int, int, int]]:
    """Roughly what could be raised: its grade, card points, power and cost."""
    budget = max(0, budget)
    most = reach.NEUTRAL_SIZE if world.owner(target) is None else LARGEST_SIZE
    top = min(most, stationed + budget) // STEP
    for steps in sorted(
        {1, top // 3, top // 2, 2 * top // 3, top, min(top, stationed // STEP)} - {0}
    ):
        new = max(0, steps * STEP - stationed)
        if steps <= top:
            yield "plain", steps * STEP, POWER["common"], new
        if not stationed and 2 * new <= budget:
            yield "elite", steps * STEP, _ELITE_POWER, 2 * new


def _chance(world: World, target: str, size: float, power: float, spare: float) -> float:
    """Under Clash the odds go as the square of hit points times strength."""
    if world.owner(target) is None:
        odds = power / POWER["levy"]
        return 0.95 if world.options.neutral == "free" else odds**2 / (1 + odds**2)
    met = min(size, spare)
    if world.is_capital(target):
        theirs = _ELITE_POWER * 100 / (100 - battles.CAPITAL_FORT)
    else:
        theirs = min(_ELITE_POWER, 100 + (_ELITE_POWER - 100) * (spare - met) / met)
    odds = size**2 * power / (met**2 * theirs)
    return odds**2 / (1 + odds**2)
