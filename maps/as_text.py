"""The whole of a scene as lines of marked text: the map for those who cannot see a picture."""

from collections import defaultdict
from collections.abc import Iterable
from typing import assert_never

from maps.hexes import words
from rulesets.kernel.board import Board
from rulesets.kernel.hexscene import ChainScene, HexScene
from rulesets.kernel.scene import Area, Badge, Line, MapScene, Scene
from rulesets.kernel.text import bold, count, empire

_LINES = {"attack": "Attacks", "plan": "Planned", "road": "Roads", "lane": "Sea lanes"}


def write(scene: Scene, board: Board, around: str | None = None) -> list[str]:
    """Everything that the picture shows, or the place `around` and those that it borders."""
    match scene:
        case MapScene():
            text = _Places(scene, board)
            lines = text.whole() if around is None else text.near(around)
        case HexScene():
            lines = words.whole(scene) if around is None else words.near(scene, around)
        case ChainScene():
            lines = words.chain(scene)
        case _:
            assert_never(scene)
    return [bold(scene.title), *lines]


class _Places:
    def __init__(self, scene: MapScene, board: Board) -> None:
        self._scene, self._board = scene, board

    def whole(self) -> list[str]:
        scene, holdings = self._scene, defaultdict[int | None, list[str]](list)
        for place in self._board.places.values():
            area = self._area(place.id)
            if not area.unseen and (area != Area() or place.kind == "land"):
                holdings[area.owner].append(place.id)
        changed = [self._held(place) for place, area in scene.areas.items() if area.changed]
        lines = [*_row("Changed hands", changed), *self._routes(scene.lines, "attack", "plan")]
        unseen = [place for place, area in scene.areas.items() if area.unseen]
        seats = dict.fromkeys([*dict(scene.legend), *sorted(filter(None, holdings)), None])
        for seat in seats:
            if (held := holdings[seat]) or (seat and not unseen):
                lines += ["", self._heading(seat, len(held)), *self._by_group(held)]
        if unseen:
            heading = f"{bold('Out of sight')} · {count(len(unseen), 'place')}"
            lines += ["", heading, *self._by_group(unseen)]
        rest = self._routes(scene.lines, "road", "lane")
        for group, badges in scene.groups.items():
            rest += _row(group, [self._badge(badge, None) for badge in badges])
        return [*lines, *[""] * bool(rest), *rest]

    def near(self, place: str) -> list[str]:
        neighbours = self._board[place].neighbours
        touching = [line for line in self._scene.lines if place in (line.start, line.end)]
        return [
            self._in_full(place),
            "",
            bold(f"It borders {count(len(neighbours), 'place')}"),
            *map(self._in_full, neighbours),
            *self._routes(touching, *_LINES),
        ]

    def _heading(self, seat: int | None, places: int) -> str:
        """With the legend's figure, where that says more than the count does."""
        figure = dict(self._scene.legend).get(seat or 0, "").removeprefix(f"{places}, ")
        parts = [bold(empire(seat) if seat else "Unclaimed"), count(places, "place")]
        return " · ".join(parts + [figure] * (figure not in ("", str(places))))

    def _area(self, place: str) -> Area:
        return self._scene.areas.get(place) or Area()

    def _holder(self, place: str) -> str:
        if owner := self._area(place).owner:
            return empire(owner)
        if self._area(place).unseen:
            return "out of sight"
        return "unclaimed" if self._board[place].kind == "land" else "sea"

    def _held(self, place: str) -> str:
        return f"{self._board.name(place)} ({self._holder(place)})"

    def _in_full(self, place: str) -> str:
        facts = [self._holder(place), *self._facts(place)]
        facts += ["changed hands"] * self._area(place).changed
        return f"{self._board.name(place)}: {', '.join(facts)}"

    def _by_group(self, places: list[str]) -> list[str]:
        groups = defaultdict[str, list[str]](list)
        for place in places:
            name, facts = self._board.name(place), ", ".join(self._facts(place))
            groups[self._board[place].group].append(f"{name} ({facts})" if facts else name)
        return [f"{group}: " * bool(group) + ", ".join(names) for group, names in groups.items()]

    def _facts(self, place: str) -> list[str]:
        area = self._area(place)
        emblem = self._scene.key.get(area.emblem, "")
        note = " ".join(filter(None, (emblem, area.note)))
        claim = area.hatch and f"also claimed by {empire(area.hatch)}"
        badges = [self._badge(badge, area.owner) for badge in area.badges]
        return [fact for fact in (note, claim, *badges) if fact]

    def _badge(self, badge: Badge, owner: int | None) -> str:
        meaning = self._scene.key.get(badge.icon, badge.icon)
        meaning = meaning.lower() if meaning[1:].islower() else meaning
        words = " ".join(filter(None, (meaning, badge.text)))
        return f"{words} of {empire(badge.seat)}" if badge.seat not in (None, owner) else words

    def _routes(self, lines: Iterable[Line], *kinds: str) -> list[str]:
        routes, name = defaultdict[str, list[str]](list), self._board.name
        for line in lines:
            whose = f" ({empire(line.seat)})" if line.seat else ""
            routes[line.kind].append(f"{name(line.start)} to {name(line.end)}{whose}")
        return [row for kind in kinds for row in _row(_LINES[kind], routes[kind])]


def _row(heading: str, items: list[str]) -> list[str]:
    return [f"{bold(heading)}: {', '.join(items)}"] if items else []
