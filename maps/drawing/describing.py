"""A picture in words, for those who cannot see it."""

from collections import Counter

from rulesets.kernel.board import Board
from rulesets.kernel.scene import Area, MapScene
from rulesets.kernel.text import Roster, count, listing, plain

LONGEST = 1024


def alt_text(scene: MapScene, board: Board, roster: Roster, around: str | None) -> str:
    """Whole sentences, the most useful first, for as long as they fit."""

    def held(place: str) -> str:
        area = scene.areas.get(place) or Area()
        unowned = "out of sight" if area.unseen else "unclaimed"
        return f"{board.name(place)} ({roster[area.owner].name if area.owner else unowned})"

    sentences = [f"Map: {plain(scene.title, roster)}."]
    if around is not None:
        sentences.append(f"Close-up of {held(around)}.")
        if board[around].neighbours:
            sentences.append(f"It borders {listing(map(held, board[around].neighbours))}.")
    sizes = Counter(area.owner for area in scene.areas.values())
    unseen = sum(area.unseen for area in scene.areas.values())
    sentences += [f"Out of sight: {count(unseen, 'place')}."] * bool(unseen)
    sentences += [
        f"{roster[seat].name} holds {count(sizes[seat], 'place')}{' in sight' * bool(unseen)}."
        for seat, _ in scene.legend
        if sizes[seat] or not unseen
    ]
    if changed := [place for place, area in scene.areas.items() if area.changed]:
        sentences.append(f"Changed hands: {listing(map(held, changed), most=8)}.")
    for kind, heading in (("attack", "Attacks"), ("plan", "Planned")):
        arrows = [line for line in scene.lines if line.kind == kind]
        if routes := [f"{board.name(a.start)} to {board.name(a.end)}" for a in arrows]:
            sentences.append(f"{heading}: {listing(routes, most=6)}.")
    return within_limit(sentences)


def within_limit(sentences: list[str]) -> str:
    text = sentences[0][:LONGEST]
    for sentence in sentences[1:]:
        if len(text) + len(sentence) + 3 > LONGEST:
            return f"{text} …"[:LONGEST]
        text += f" {sentence}"
    return text
