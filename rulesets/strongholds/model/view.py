"""What one viewer may know. A view is built up from what is known, never cut down from the rest."""

from rulesets.kernel.context import Table
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.state import Realm, State
from rulesets.strongholds.model.world import World


def view(state: State, seat: int | None, table: Table[StrongholdsOptions]) -> World:
    whole = World(state, table.board, table.options, seat)
    if state.phase == "over":
        return whole
    seen = in_sight(whole, seat)
    known = State(
        lanes=state.lanes,
        homes=state.homes,
        realms={
            s: realm if s == seat else _from_outside(realm) for s, realm in state.realms.items()
        },
        day=state.day,
        phase=state.phase,
        done=state.done,
        control={place: owner for place, owner in state.control.items() if place in seen},
        forts=state.forts,
        roads=state.roads,
        fronts=state.fronts,
        routed=state.routed,
        table=state.table.seen_by(seat),
        battlefields=state.battlefields,
        assaults=state.assaults,
        changed=[
            p for p in state.changed if table.options.fog == "forces" or whole.holds(seat or 0, p)
        ],
    )
    return World(known, table.board, table.options, seat)


def in_sight(world: World, seat: int | None) -> set[str]:
    """The places of which a viewer knows the holder."""
    if world.options.fog == "forces" or world.state.phase == "over":
        return set(world.board.places)
    land = world.land(seat) if seat else []
    return {*land, *(other for place in land for other in world.borders[place])}


def _from_outside(realm: Realm) -> Realm:
    veterans = {id: mini for id, mini in realm.minis.items() if mini.revealed}
    return Realm(realm.territories, realm.unaccounted, realm.out, minis=veterans)
