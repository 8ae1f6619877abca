"""A world of hexes as lines of marked text."""

from collections import defaultdict

from maps.hexes.plates import beside
from rulesets.kernel.hexscene import ChainScene, HexScene
from rulesets.kernel.text import bold, count, empire, listing

_SIDES = ("South-east", "South", "South-west", "North-west", "North", "North-east")
_MARKS = {"changed": "Changed hands", "planned": "Your orders"}


def whole(scene: HexScene) -> list[str]:
    lines, holdings = [], defaultdict(list)
    for mark, heading in _MARKS.items():
        marked = [
            f"{n} ({_holder(scene, n)})" for n, one in scene.hexes.items() if one.mark == mark
        ]
        lines += [f"{bold(heading)}: {', '.join(marked)}"] * bool(marked)
    attacks = [f"{start} to {end} ({_holder(scene, start)})" for start, end in scene.attacks]
    lines += [f"{bold('Attacks')}: {', '.join(attacks)}"] * bool(attacks)
    for name, one in scene.hexes.items():
        if one.owner:
            built = ", ".join(_built(scene, name))
            holdings[one.owner].append(f"{name} ({built})" if built else name)
    for seat, home in scene.homes.items():
        facts = scene.meanings[scene.paints[seat]], count(len(holdings[seat]), "tile")
        lines += ["", f"{bold(empire(seat))} · {', '.join(facts)}, home {home}"]
        lines.append(", ".join(holdings[seat]))
    return lines


def near(scene: HexScene, around: str) -> list[str]:
    if around not in scene.hexes:
        return whole(scene)
    names = {(one.column, one.row): name for name, one in scene.hexes.items()}
    sides = zip(_SIDES, beside(scene.hexes[around]), strict=True)
    rows = [f"{side}: {_in_full(scene, names[at])}" for side, at in sides if at in names]
    return [_in_full(scene, around), "", *rows]


def chain(scene: ChainScene) -> list[str]:
    return [
        f"{bold(empire(link.seat))} · {link.note}"
        + f" · under {listing(map(empire, link.above))}" * bool(link.above)
        for link in scene.links
    ]


def _holder(scene: HexScene, name: str) -> str:
    owner = scene.hexes[name].owner
    return empire(owner) if owner else "unclaimed"


def _built(scene: HexScene, name: str) -> list[str]:
    return [scene.key.get(icon, icon).lower() for icon in scene.hexes[name].icons]


def _in_full(scene: HexScene, name: str) -> str:
    one = scene.hexes[name]
    facts = [_holder(scene, name), scene.meanings[one.ground].lower(), *_built(scene, name)]
    facts += [_MARKS[one.mark].lower()] if one.mark else []
    return f"{name} ({', '.join(facts)})"
