"""Forces and orders in words."""

from collections import Counter
from collections.abc import Sequence

from rulesets.kernel.wording import Phrase, say
from rulesets.strongholds.model.state import March, Mini, Order, Project, Promotion
from rulesets.strongholds.model.world import World, worth

_MAX_TIERS = 6


def _tiers(minis: Sequence[Mini]) -> list[tuple[int, int]]:
    return sorted(Counter(mini.value for mini in minis).items(), reverse=True)


def tally(minis: Sequence[Mini]) -> str:
    """Like `1x500 3x100`, which is also how to type them."""
    return " ".join(f"{number}×{value}" for value, number in _tiers(minis))


def strength(minis: Sequence[Mini]) -> Phrase:
    return say("strongholds.strength", minis=len(minis), worth=worth(minis))


def force(minis: Sequence[Mini]) -> Phrase:
    """As exactly as fits in a line."""
    if len(minis) == 1 and minis[0].name:
        return roll_call(minis)
    tiers = _tiers(minis)
    return say("strongholds.tiers", tiers=tiers) if len(tiers) <= _MAX_TIERS else strength(minis)


def roll_call(minis: Sequence[Mini], most: int = 12) -> Phrase:
    dearest = sorted(minis, key=lambda mini: -mini.value)
    rows = [{"name": mini.label, "value": mini.value} for mini in dearest]
    return say("strongholds.roll_call", minis=rows, most=most)


def sheet(world: World, seat: int, mini: Mini) -> Phrase:
    return say(
        "strongholds.sheet",
        name=mini.label,
        seat=seat,
        place=world.name(mini.place),
        sort=mini.kind,
        size=mini.size,
        role=mini.role,
        value=mini.value,
        earned=mini.earned,
        figure=figure_of(mini),
        stats=mini.stats,
        bought=sorted(mini.bought.items()),
        revealed=mini.revealed,
        battles=mini.battles,
        wins=mini.wins,
        feats=[{"day": f.day, "won": f.won, "place": world.name(f.place)} for f in mini.feats],
    )


def figure_of(mini: Mini) -> Phrase | None:
    return (
        say("strongholds.figure", name=mini.figure, cost=mini.figure_cost) if mini.figure else None
    )


def gear(siege: int, boats: int) -> list[Phrase]:
    stock = {"strongholds.siege_weapons": siege, "strongholds.boats": boats}
    return [say(kind, number=number) for kind, number in stock.items() if number]


def project(world: World, work: Project) -> Phrase:
    facts = {"item": work.item, "number": work.count, "value": work.value, "role": work.role}
    return say("strongholds.project", sites=world.board.names(work.sites), **facts)


def order(world: World, seat: int, given: Order) -> Phrase:
    minis = world.realm(seat).minis
    match given:
        case March(path=path):
            # A march that was carried over may lose minis to a retreating enemy.
            living = [minis[id] for id in given.minis if id in minis]
            party = [force(living)] if living else []
            load, goal = (
                party + gear(given.siege, given.boats),
                given.goal and world.name(given.goal),
            )
            return say("strongholds.march", route=world.board.names(path), load=load, goal=goal)
        case Project():
            return say(
                "strongholds.build", work=project(world, given), cost=given.cost(world.options)
            )
        case Promotion():
            return say(
                "strongholds.promote",
                name=minis[given.mini].label,
                points=sum(given.shares),
                stat=given.stat,
            )
