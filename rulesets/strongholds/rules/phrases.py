"""Forces and orders in words."""

from collections import Counter
from collections.abc import Sequence

from rulesets.kernel.text import bold, count, empire, listing
from rulesets.strongholds.model.catalogue import WORKS
from rulesets.strongholds.model.state import March, Mini, Order, Project, Promotion
from rulesets.strongholds.model.world import World, worth

_MAX_TIERS = 6


def tally(minis: Sequence[Mini]) -> str:
    """Like `1x500 3x100`, which is also how to type them."""
    tiers = sorted(Counter(mini.value for mini in minis).items(), reverse=True)
    return " ".join(f"{number}×{value}" for value, number in tiers)


def strength(minis: Sequence[Mini]) -> str:
    return f"{count(len(minis), 'mini')}, {worth(minis)} points"


def force(minis: Sequence[Mini]) -> str:
    """As exactly as fits in a line."""
    if len(minis) == 1 and minis[0].name:
        return f"{minis[0].name} ({minis[0].value})"
    return tally(minis) if len({mini.value for mini in minis}) <= _MAX_TIERS else strength(minis)


def roll_call(minis: Sequence[Mini], most: int = 12) -> str:
    dearest = sorted(minis, key=lambda mini: -mini.value)
    return listing((f"{mini.label} ({mini.value})" for mini in dearest), most=most)


def sheet(world: World, seat: int, mini: Mini) -> str:
    earned = f", {mini.earned} of them earned" if mini.earned else ""
    lines = [
        f"{bold(mini.label)} of {empire(seat)}, at {world.name(mini.place)}",
        f"{mini.kind}, a {mini.size} {mini.role} · {mini.value} points{earned}",
        mini.figure and f"Figure: {mini.figure}",
        mini.stats and f"Stats: {mini.stats}",
        f"{count(mini.battles, 'battle')}, {mini.wins} won" if mini.revealed else "Still hidden.",
        *(
            f"Day {feat.day}: {'won' if feat.won else 'retreated'} at {world.name(feat.place)}"
            for feat in mini.feats
        ),
    ]
    return "\n".join(filter(None, lines))


def gear(siege: int, boats: int) -> list[str]:
    return [count(n, noun) for n, noun in ((siege, "siege weapon"), (boats, "boat")) if n]


def project(world: World, work: Project) -> str:
    if work.item == "road":
        return f"a road from {' to '.join(map(world.name, work.sites))}"
    if work.item == "mini":
        what = f"{work.count}×{work.value} {count(work.count, work.role or 'mini').split()[1]}"
    elif work.count > 1:
        what = count(work.count, work.item.replace("_", " "))
    else:
        what = WORKS[work.item].name
    return f"{what} at {world.name(work.sites[0])}"


def order(world: World, seat: int, given: Order) -> str:
    minis = world.realm(seat).minis
    match given:
        case March(path=path):
            party = [force([minis[id] for id in given.minis])] if given.minis else []
            load = listing(party + gear(given.siege, given.boats))
            onward = f", bound for {world.name(given.goal)}" if given.goal else ""
            return f"{' → '.join(map(world.name, path))}: {load}{onward}"
        case Project():
            return f"Build {project(world, given)} for {given.cost}"
        case Promotion():
            return f"Promote {minis[given.mini].label} by {sum(given.shares)}"
