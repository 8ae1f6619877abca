"""The normal and easy computers: each attack is judged by itself, against a likely defence."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rulesets.kernel.dice import Rng
from rulesets.kernel.refusal import Refusal
from rulesets.league.computer import odds
from rulesets.league.computer.styles import Style
from rulesets.league.model.actions import Attack
from rulesets.league.model.state import Grade, Purse
from rulesets.league.model.world import World
from rulesets.league.rules import attacks, forecast, reach
from rulesets.league.rules.forces import points, warbands
from rulesets.league.rules.forces import purse as purses
from rulesets.shared.diplomacy import leader_of

GUARDED = 0.4
"""How often a rival has an army stationed by the target."""
STATIONED, UNSPENT = 0.7, 0.2
"""The parts of its pool that a rival is taken to have in that army, and left over."""
_ELITE_SHORTFALL = 5
"""How far an elite warband is, on the whole, from the power of a rare."""
_CONSIDERED = 8


class Idea(NamedTuple):
    gain: float
    target: str
    army: str
    origin: str


def best_attack(
    world: World, seat: int, rng: Rng, style: Style, betraying: int = 0
) -> Attack | None:
    """On anybody but a friend, or else on the ally that it is `betraying`."""
    ideas = _ideas(world, seat, rng, style, betraying)
    return first_allowed(world, seat, (i for i in ideas if betraying in (0, world.owner(i.target))))


def first_allowed(world: World, seat: int, ideas: Iterable[Idea]) -> Attack | None:
    for idea in sorted(ideas, reverse=True):
        attack = Attack(idea.target, army=idea.army, origin=idea.origin)
        with suppress(Refusal):
            attacks.ranked_with(world, seat, attack)
            return attack
    return None


def _ideas(world: World, seat: int, rng: Rng, style: Style, betraying: int) -> Iterator[Idea]:
    ordered = [sortie.target for sortie in world.state.councils[seat].attacks]
    options = world.options
    if len(ordered) == options.targets:
        return
    purse = forecast.forecast(world, seat, most=options.attacks - 1).purse
    worth = worths(world, seat, ordered, rng, style, betraying)
    later = max(0, options.attacks - 1 - len(ordered))
    pool, capital = points.full_purse(world, seat).points, world.capital(seat)
    budget = purse.points - int(pool * style.keep)
    guard = purses.stationed_near(world, purse, capital)
    threat = max((points.pool(world, rival) for rival in reach.threats(world, capital)), default=0)
    peril = _peril(world, threat, guard, purse.points)
    foes = {s: points.pool(world, s) for s in world.state.realms}

    def chance(target: str, size: float, power: float) -> float:
        return chance_at(world, target, size, power, foes.get(world.owner(target) or 0, 0))

    fights_again = options.armies_paid == "once"
    for target, origin, stationed in _approaches(world, seat, purse, worth):
        near = [other for other in world.borders(origin) if other != target and other in worth]
        near, at_home = near * fights_again, fights_again and world.covers(origin, capital)
        for grade, size, power, cost in _warbands(world, target, stationed, budget):
            again = sorted((worth[p] * chance(p, size, power) for p in near), reverse=True)[:later]
            gain = (
                worth[target] * chance(target, size, power)
                + sum(again)
                - style.spending * cost / max(1, pool)
            )
            gain -= style.idle_attack * max(
                0, later - len(again) - max(0, budget - cost) // options.battle_sizes[0]
            )
            after = _peril(world, threat, max(guard, size * at_home), purse.points - cost)
            gain -= style.own_capital * (after - peril)
            if gain > 0:
                yield Idea(gain, target, f"{grade} {options.size_of(size)}", origin)


def worths(
    world: World, seat: int, ordered: list[str], rng: Rng, style: Style, betraying: int = 0
) -> dict[str, float]:
    state, land = world.state, world.land(seat)
    keys, hit = {state.keys.get(place) for place in land}, [world.owner(place) for place in ordered]
    sizes = {other: len(world.land(other)) for other in state.realms}
    severed = world.touching(state.cut_off.intersection(land))
    rivals = [other for other in state.realms if seat not in (other, world.lord(other))]
    gateways, gates = (
        world.touching(map(world.capital, rivals)),
        world.touching([world.capital(seat)]),
    )
    courted = (offer.partner for offer in state.pacts.offers if offer.proposer == seat)
    friends = {*world.allies(seat), *courted} - {betraying}
    leader = leader_of(sizes)
    worth = {}
    for place in reach.targets(world, seat):
        owner = world.owner(place)
        spent = owner and hit.count(owner) >= world.options.defences
        if place in ordered or spent or owner in friends:
            continue
        value = 1 if owner is None else style.capital if world.is_capital(place) else style.rival
        if owner:
            value *= (
                0.5 if world.lord(owner) == seat else 0.8 + 0.4 * sizes[owner] / max(sizes.values())
            )
        held = sum(world.owner(other) == seat for other in world.borders(place))
        value += 0.05 * held + 0.1 * (state.keys.get(place) not in keys) + 0.5 * (place in severed)
        value += style.gateway * (place in gateways)
        value += style.own_gateway * (place in gates and bool(owner))
        value += style.leader * (owner is not None and owner == leader)
        worth[place] = value * (1 + (rng.below(2 * style.whim + 1) - style.whim) / 100)
    return worth


def _peril(world: World, threat: int, stationed: int, unspent: int) -> float:
    """The chance that the capital falls to a rival who brings a whole pool."""
    defence = _defence(world, threat, stationed, unspent, at_capital=True)
    return odds.chance(odds.might(threat, world.options.common_power), defence)


def _defence(
    world: World, cap: float, stationed: float, unspent: float, *, at_capital: bool
) -> float:
    """The might of a plain army in reach, with as many and as good recruits as can be added."""
    veterans = min(stationed, cap)
    recruits = min(unspent, cap - veterans)
    elites = recruits if at_capital else min(recruits, unspent - recruits)
    size = veterans + recruits
    plain = world.options.common_power
    power = plain + (_elite_power(world) - plain) * elites / max(1, size)
    return odds.might(size, power, world.options.capital_fort * at_capital)


def _elite_power(world: World) -> int:
    options = world.options
    return options.common_power if options.free_lists else options.rare_power - _ELITE_SHORTFALL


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
    options, unclaimed = world.options, world.owner(target) is None
    sizes = options.battle_sizes
    top = sum(size <= stationed + budget for size in sizes)
    paid = sum(size <= stationed for size in sizes)
    spread = {1, top // 3, top // 2, 2 * top // 3, top, paid} - {0}
    for size in [options.neutral_size] if unclaimed else [sizes[n - 1] for n in sorted(spread)]:
        new = max(0, size - stationed)
        if size <= stationed + budget:
            yield "plain", size, options.common_power, new
        dear = new * options.rare_price // 100
        if not (stationed or options.free_lists) and dear <= budget:
            yield "elite", size, _elite_power(world), dear


def chance_at(world: World, target: str, size: float, power: float, pool: int) -> float:
    """`pool` is its owner's."""
    if world.owner(target) is None:
        return (
            0.95
            if world.options.neutral == "free"
            else odds.against_levies(world.options, size, power)
        )
    ours, at_capital = odds.might(size, power), world.is_capital(target)
    guarded, bare = (
        odds.chance(ours, _defence(world, size, part * pool, UNSPENT * pool, at_capital=at_capital))
        for part in (STATIONED, 0)
    )
    return GUARDED * guarded + (1 - GUARDED) * bare
