"""The answers to queries: the rankings, the chain of command and one's own land."""

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Rankings, Survey, Tree
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import standings
from rulesets.fealty.ui.scene import scene
from rulesets.kernel.hexscene import ChainScene, Link
from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, empire


def answer(view: Outlook, query: Rankings | Tree | Survey) -> Answer:
    if isinstance(query, Rankings):
        return standings.rankings(view, query.statistic)
    if isinstance(query, Tree):
        return _tree(view, query.empire)
    if not view.playing:
        raise Refusal(f"You hold no land. {code('/map')} shows the world.")
    home = land.home(view.world, view.seat)
    return Answer(f"Your land. {code('/map place:')} shows any other.", scene(view, home))


def _tree(view: Outlook, seat: int | None) -> Answer:
    world, levels = view.world, chain.levels(view.world)
    if seat and world.empires[seat].out:
        raise Refusal(f"{empire(seat)} was destroyed.")
    members = chain.realm(world, seat) if seat else world.empires
    links = []
    for member in (member for member in standings.by_score(view) if member in members):
        one = world.empires[member]
        notes = [count(len(one.land), "tile"), *[f"level {levels[member]}"] * bool(one.vassals)]
        notes += ["delegates"] * one.delegates
        links.append(Link(member, one.colour, tuple(one.lords), ", ".join(notes)))
    title = f"The realm of {empire(seat)}" if seat else "The chain of command"
    bonds = any(link.above for link in links)
    text = "Each vassal hangs under its lord." if bonds else "Nobody here has sworn fealty."
    return Answer(f"{title}. {text}", ChainScene(title, links))
