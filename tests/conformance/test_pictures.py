"""Every game's own pictures, on each of its maps, from a game between computers."""

from functools import cache
from itertools import compress, dropwhile, pairwise
from typing import Any, NamedTuple

import pytest
import shapely

from maps import as_text, render
from maps.drawing import canvas
from maps.drawing.pressing import Pressing
from maps.hexes import paints
from maps.regions import lines
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.hexscene import HexScene
from rulesets.kernel.text import plain
from tests.conformance.cases import SWITCHED, Case
from tests.support.pictures import roster

DAYS = 14
SEATS = 5


def _cases():
    """Five seats on each board that a switch can bring about."""
    boards = {}
    for case in (*(Case(ruleset, 2) for ruleset in discover().values()), *SWITCHED):
        if case.ruleset.id in discover() and case.seats == case.players:
            plan = case.ruleset.plan(case.ruleset.options.settle(case.options), SEATS)
            chosen = (*case.chosen, ("length", DAYS))
            boards.setdefault((case.ruleset.id, repr(plan)), Case(case.ruleset, SEATS, chosen))
    return list(boards.values())


every_map = pytest.mark.parametrize("case", _cases(), ids=str)


class Shown(NamedTuple):
    """What any kind of map says."""

    scene: Any
    owners: dict
    changed: set
    attacked: set

    @classmethod
    def by(cls, scene):
        if isinstance(scene, HexScene):
            places, attacked = scene.hexes, {end for _, end in scene.attacks}
            changed = {name for name, one in places.items() if one.mark == "changed"}
        else:
            places = scene.areas
            attacked = {line.end for line in scene.lines if line.kind == "attack"}
            changed = {name for name, area in places.items() if area.changed}
        return cls(scene, {n: p.owner for n, p in places.items() if p.owner}, changed, attacked)


@cache
def played(case):
    """The public map at each dawn, and the first seat's own as it ends each of its days."""
    playout = case.playout()
    game, public, private = playout.game, [], {}
    for outcome in playout.run():
        if outcome.dawned:
            public.append(Shown.by(case.ruleset.scene(game.view(None))))
        elif 1 not in game.awaited() and game.ledger.period not in private:
            private[game.ledger.period] = case.ruleset.scene(game.view(1))
    return public, list(private.values())


@pytest.fixture
def written(monkeypatch):
    """The box of everything that either renderer writes, by the picture that it is on."""
    boxes, kept, paste, stamp = {}, [], canvas.Canvas.paste, paints.stamp

    def pasted(self, stamps, down=0):
        found = (shapely.box(*each.box) for each in stamps)
        boxes.setdefault(id(self), []).extend(shapely.affinity.translate(b, 0, down) for b in found)
        paste(self, stamps, down)

    def pressed(self, onto, shown, press=Pressing.paste):
        found = (shapely.box(*box) for box in compress(self.boxes, shown))
        boxes.setdefault(id(onto), []).extend(found)
        press(self, onto, shown)

    def stamped(image, mask, x, y, ink):
        corner = round(x - mask.width / 2), round(y - mask.height / 2)
        box = shapely.affinity.translate(shapely.box(*mask.getbbox()), *corner)
        boxes.setdefault(id(image), []).append(box)
        kept.append(image)  # Or another picture might get its id.
        stamp(image, mask, x, y, ink)

    monkeypatch.setattr(canvas.Canvas, "paste", pasted)
    monkeypatch.setattr(Pressing, "paste", pressed)
    monkeypatch.setattr(paints, "stamp", stamped)
    monkeypatch.setattr(lines, "draw", lambda *given: None)  # A sea lane is pasted too.
    return boxes


@every_map
def test_no_labels_overlap_in_the_middle_of_a_game(case, written):
    (public, private), bake = played(case), render.bake(case.atlas())
    busiest = max(public[len(public) // 2 :], key=lambda shown: len(shown.attacked))
    whole = [public[-1].scene, busiest.scene, private[-2]]
    front = min(busiest.attacked or busiest.owners)
    close_up = render.draw(busiest.scene, bake, roster(SEATS), front)
    assert len(close_up.png) < 500_000 and "Close-up of" in close_up.alt
    for scene in whole:
        written.clear()
        picture = render.draw(scene, bake, roster(SEATS))
        assert len(picture.png) < 500_000 and 20 < len(picture.alt) <= 1024
        assert sum(map(len, written.values())) > 20
        for boxes in written.values():
            pairs = shapely.STRtree(boxes).query(boxes, predicate="intersects").T
            assert [boxes[a] for a, b in pairs if a < b and (boxes[a] & boxes[b]).area] == []


@every_map
def test_a_dispatch_marks_every_conquest_and_has_arrows_for_attacks(case):
    public, _ = played(case)
    under_way = dropwhile(lambda shown: len(set(shown.owners.values())) < SEATS, public)
    arrows_that_won = 0
    for before, after in pairwise(under_way):
        gained = {p for p, owner in after.owners.items() if before.owners.get(p) != owner}
        assert gained <= after.changed
        assert after.changed - after.attacked <= gained | (before.owners.keys() - after.owners)
        arrows_that_won += len(after.attacked & gained)
    assert arrows_that_won


@every_map
def test_the_text_map_tells_who_holds_each_place_and_what_was_attacked(case):
    shown = max(played(case)[0], key=lambda shown: len(shown.attacked))
    board, empires = case.atlas().board, roster(SEATS)
    text = plain("\n".join(as_text.write(shown.scene, board)), empires)
    news, *sections = text.split("\n\n")
    for place, owner in shown.owners.items():
        name = board.name(place) if place in board.places else place
        assert any(part.startswith(empires[owner].name) and name in part for part in sections)
        assert place not in shown.attacked or f" to {name}" in news
        near = plain("\n".join(as_text.write(shown.scene, board, place)), empires).split("\n")
        assert near[1].startswith(name) and empires[owner].name in near[1]
