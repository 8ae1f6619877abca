"""The map: who holds what, every stack, and the attacks of this turn or the last."""

from collections import Counter

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.state import GARRISON
from rulesets.deluxe.model.units import UNITS, WORKS, Kind
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules.standings import title
from rulesets.kernel.scene import Area, Badge, Line, MapScene

_KEY = {
    "capital": "capital",
    **{f"unit-{kind}": unit.name for kind, unit in UNITS.items()},
    "canal": "canal bank",
    "unit-mixed": "mixed: /map zooms in",
}


def scene(view: View) -> MapScene:
    position = view.position
    lines, taken = _attacks(view)
    banks = {land for canal in geography_of(view.table.board).canals.values() for land in canal}
    # Capitals and large stacks have the first claim to room.
    places = sorted(
        {*position.owners, *position.pieces, *banks},
        key=lambda p: (p not in position.capitals, -len(position.pieces.get(p, ())), p),
    )
    areas = {place: _area(view, place, place in taken, place in banks) for place in places}
    for rank, wish in enumerate(view.secrets.wishes, start=1):
        if wish not in position.capitals:
            others = areas[wish].badges if wish in areas else ()
            areas[wish] = Area(badges=(Badge("capital", f"choice {rank}", view.seat), *others))
    shown = {badge.icon for area in areas.values() for badge in area.badges + area.brief}
    legend = [
        (
            seat,
            f"{power.cash} IPC"
            + f", +{economy.income(position, seat, view.table.options)}" * bool(position.turn),
        )
        for seat, power in position.powers.items()
    ]
    key = {icon: meaning for icon, meaning in _KEY.items() if icon in shown}
    return MapScene(str(title(view)), areas, legend, tuple(lines), key=key)


def _attacks(view: View) -> tuple[list[Line], list[str]]:
    """The arrows and the conquests of this turn, or of the last until this one has any."""
    turn, last = view.position.turn, view.aftermath
    if turn and turn.arrows:
        planned = turn.phase == "attack"
        lines = [Line(*ends, "plan" if planned else "attack", turn.seat) for ends in turn.arrows]
        return lines, turn.taken
    return (
        ([Line(*ends, "attack", last.seat) for ends in last.arrows], last.taken)
        if last
        else ([], [])
    )


def _area(view: View, place: str, changed: bool, on_canal: bool) -> Area:
    position = view.position
    here = [unit for piece in position.pieces.get(place, ()) for unit in (piece, *piece.cargo)]
    stacks = Counter((piece.seat, piece.kind) for piece in here)
    badges = [
        _badge(f"unit-{kind}", "" if kind in WORKS else str(number), seat)
        for (seat, kind), number in sorted(stacks.items(), key=lambda s: _rank(view, s[0][1], s[1]))
    ]
    armies = Counter(piece.seat for piece in here if piece.kind not in WORKS)
    brief = [_badge("unit-mixed", str(number), seat) for seat, number in armies.most_common()]
    if founder := position.capitals.get(place):
        badges.insert(0, Badge("capital", seat=founder))
        brief[:1] = [Badge("capital", badge.text, badge.seat) for badge in brief[:1]]
    elif sum(bool(badge.text) for badge in badges) < 2:
        brief = []
    badges += [Badge("canal")] * on_canal
    owner = position.owners.get(place)
    return Area(owner, badges=tuple(badges), changed=changed, brief=tuple(brief))


def _badge(icon: str, text: str, seat: int) -> Badge:
    return Badge(icon, text, None if seat == GARRISON else seat)


def _rank(view: View, kind: Kind, number: int) -> tuple[bool, int]:
    return kind in WORKS, -number * view.table.options.cost(kind)
