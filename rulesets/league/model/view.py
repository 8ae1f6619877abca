"""What one viewer may know."""

from msgspec.structs import replace

from rulesets.kernel.context import Table
from rulesets.league.model.options import LeagueOptions
from rulesets.league.model.state import Front, State, Warband
from rulesets.league.model.world import World


def view(state: State, seat: int | None, table: Table[LeagueOptions]) -> World:
    seen = replace(
        state,
        councils={s: council for s, council in state.councils.items() if s == seat},
        gifts=[gift for gift in state.gifts if seat in (gift.giver, gift.taker)],
        volunteers=[volunteer for volunteer in state.volunteers if volunteer.seat == seat],
        fronts=[_front_seen(front, seat) for front in state.fronts],
        battles=state.battles.seen_by(seat),
    )
    shared = {
        ally: [(sortie.target, sortie.call.size) for sortie in council.attacks]
        for ally, council in state.councils.items()
        if seat in council.confidants
    }
    return World(seen, table.board, table.options, seat, shared)


def _front_seen(front: Front, seat: int | None) -> Front:
    """Without the others' lists, which their battles reveal."""
    attackers = [w if w.seat == seat else Warband(w.seat, w.origin, ()) for w in front.attackers]
    hidden = None if front.defence is None else ()
    defence = front.defence if front.defender == seat else hidden
    return replace(front, attackers=attackers, defence=defence)
