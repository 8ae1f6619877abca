"""The map: who holds what, every stack, and the attacks of this turn or the last."""

from collections import Counter

from rulesets.deluxe import economy
from rulesets.deluxe.briefing import title
from rulesets.deluxe.chart import chart_of
from rulesets.deluxe.state import GARRISON, Piece
from rulesets.deluxe.units import UNITS, WORKS, Kind
from rulesets.deluxe.view import View
from rulesets.kernel.scene import Area, Badge, Line, MapScene


def scene(view: View) -> MapScene:
    position, last = view.position, view.aftermath
    turn = position.turn
    under_way = turn is not None and bool(turn.arrows)
    taken = turn.taken if turn and under_way else last.taken if last else []
    areas = {
        place: Area(position.owners.get(place), badges=_badges(view, place), changed=place in taken)
        # Capitals and large stacks have the first claim to room.
        for place in sorted(
            {*position.owners, *position.pieces},
            key=lambda p: (p not in position.capitals, -len(position.pieces.get(p, ())), p),
        )
    }
    canals = sorted(seas for seas in chart_of(view.table.board).canals if seas[0] < seas[1])
    lines = [Line(*seas, "lane") for seas in canals]
    if turn and under_way:
        planned = turn.phase == "attack"
        lines += [Line(*ends, "plan" if planned else "attack", turn.seat) for ends in turn.arrows]
    elif last:
        lines += [Line(start, end, "attack", last.seat) for start, end in last.arrows]
    shown = {badge.icon for area in areas.values() for badge in area.badges}
    key = {"capital": "capital"} | {_icon(kind): unit.name for kind, unit in UNITS.items()}
    legend = [
        (seat, f"+{economy.income(position, seat)}" if turn else f"{power.cash} IPC")
        for seat, power in position.powers.items()
    ]
    meanings = {icon: meaning for icon, meaning in key.items() if icon in shown}
    return MapScene(title(view), areas, legend, tuple(lines), key=meanings)


def _icon(kind: Kind) -> str:
    return f"unit-{kind}"


def _badges(view: View, place: str) -> tuple[Badge, ...]:
    pieces = [unit for piece in view.position.pieces.get(place, ()) for unit in _with_cargo(piece)]
    stacks = Counter((piece.seat, piece.kind) for piece in pieces)
    badges = [
        Badge(_icon(kind), "" if kind in WORKS else str(number), None if seat == GARRISON else seat)
        for (seat, kind), number in sorted(stacks.items(), key=lambda s: _rank(s[0][1], s[1]))
    ]
    if place in view.position.capitals:
        badges.insert(0, Badge("capital", seat=view.position.capitals[place]))
    return tuple(badges)


def _with_cargo(piece: Piece) -> tuple[Piece, ...]:
    return piece, *piece.cargo


def _rank(kind: Kind, number: int) -> tuple[bool, int]:
    return kind in WORKS, -number * UNITS[kind].cost
