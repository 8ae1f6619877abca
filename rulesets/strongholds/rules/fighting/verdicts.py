"""What follows from a table battle's verdict, and when."""

from rulesets.kernel.wording import say
from rulesets.shared.table_battles import Battle, nights, records
from rulesets.shared.table_battles.clauses import UNPLAYED
from rulesets.strongholds.model.state import March, Outcome
from rulesets.strongholds.model.world import Ctx, World, shift
from rulesets.strongholds.rules.fighting import battles, tabletop
from rulesets.strongholds.rules.fighting.battles import Bout


def take(world: World, ctx: Ctx) -> None:
    """The dead cannot be raised, so a result that no other battle needs waits for club night."""
    table = world.state.table
    for battle in table.take_settled():
        bout, verdict = tabletop.bout_of(world, battle.number), battle.verdict
        assert verdict is not None
        if verdict.carried and _carry_over(bout, ctx):
            continue
        given = _given(battle)
        outcome = given or battles.roll(bout, ctx)
        result = records.of_battle(battle, world.state.day, outcome.winner, by_dice=not given)
        records.add(table, result, ctx)
        if given and battle.nightly and len(bout.front.challengers) == 1:
            table.keep(battle)
        else:
            battles.conclude(bout, outcome, ctx)
    while table.settled and nights.is_done(table):
        battle = table.settled.pop(0)
        given = _given(battle)
        assert given is not None
        battles.conclude(tabletop.bout_of(world, battle.number), given, ctx)


def _given(battle: Battle[None, Outcome]) -> Outcome | None:
    assert battle.verdict is not None
    winner = battle.verdict.winner
    return battle.verdict.report or (Outcome(winner) if winner else None)


def _carry_over(bout: Bout, ctx: Ctx) -> bool:
    """The attackers step back, under orders to march again. False if they have no way back."""
    world, front, seat = bout.world, bout.front, bout.attacker
    realm = world.realm(seat)
    origin = realm.came_from.get(front.place, "")
    clear = origin in world.borders[front.place] and world.occupants().get(origin, [seat]) == [seat]
    alone = front.challengers == [seat] and not bout.is_last_stand(seat)
    if not (clear and alone) or world.state.day == ctx.options.length:
        return False
    force, siege = bout.force(seat), realm.siege.get(front.place, 0)
    for mini in force:
        mini.place = origin
    shift(realm.siege, siege, front.place, origin)
    realm.orders.append(March((origin, front.place), tuple(mini.id for mini in force), siege))
    front.challengers, front.table_battle = [], None
    said = say("shared.carried", seat=seat, site=world.name(front.place))
    ctx.emit(said, UNPLAYED.id, places=[front.place])
    return True
