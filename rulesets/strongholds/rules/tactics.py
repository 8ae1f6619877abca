"""Standing orders for battles that the dice fight, and for every retreat."""

from typing import get_args

from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.strongholds.model.actions import Tactics
from rulesets.strongholds.model.state import LineOrder, Realm, Refuge
from rulesets.strongholds.model.world import Ctx, World

LINES = {line: say("strongholds.line", line=line) for line in get_args(LineOrder)}
REFUGES = {refuge: say("strongholds.refuge", refuge=refuge) for refuge in get_args(Refuge)}


def nerve(percent: int) -> Phrase:
    return say("strongholds.nerve", percent=percent)


def describe(realm: Realm) -> list[Phrase]:
    return [
        say("strongholds.ordered", order=line)
        for line in (LINES[realm.line], nerve(realm.retreat_below), REFUGES[realm.refuge])
    ]


def adopt(world: World, seat: int, action: Tactics, ctx: Ctx) -> None:
    realm = world.realm(seat)
    realm.line, realm.refuge = action.line or realm.line, action.refuge or realm.refuge
    if action.retreat_below is not None:
        realm.retreat_below = action.retreat_below
    ctx.emit(sentences(*describe(realm)), "R19", to=seat)
