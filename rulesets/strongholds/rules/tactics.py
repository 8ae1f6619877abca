"""Standing orders for battles that the dice fight, and for every retreat."""

from rulesets.strongholds.model.actions import Tactics
from rulesets.strongholds.model.state import LineOrder, Realm, Refuge
from rulesets.strongholds.model.world import Ctx, World

LINES: dict[LineOrder, str] = {
    "cheapest": "Cheapest minis in front",
    "dearest": "Dearest minis in front",
    "guards": "Guards in front",
    "raiders": "Raiders in front",
    "archers": "Archers in front",
}
REFUGES: dict[Refuge, str] = {
    "origin": "Retreat the way you came",
    "strongest": "Retreat to your strongest force",
    "stronghold": "Retreat towards a stronghold",
}


def nerve(percent: int) -> str:
    return f"Give up when losing, below {percent}% strength" if percent else "Never give up"


def describe(realm: Realm) -> list[str]:
    return [
        f"{line}."
        for line in (LINES[realm.line], nerve(realm.retreat_below), REFUGES[realm.refuge])
    ]


def adopt(world: World, seat: int, action: Tactics, ctx: Ctx) -> None:
    realm = world.realm(seat)
    realm.line, realm.refuge = action.line or realm.line, action.refuge or realm.refuge
    if action.retreat_below is not None:
        realm.retreat_below = action.retreat_below
    ctx.emit(" ".join(describe(realm)), "R19", to=seat)
