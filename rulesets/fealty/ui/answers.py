"""The answers to queries: the rankings, the chain of command and one's own land."""

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Rankings, Statistic, Survey, Tree
from rulesets.fealty.model.options import FealtyOptions
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import standings
from rulesets.fealty.ui.scene import scene
from rulesets.kernel.hexscene import ChainScene, Link
from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, empire

MAX_RANKED = 15


def answer(view: Outlook, query: Rankings | Tree | Survey) -> Answer:
    if isinstance(query, Rankings):
        return _rankings(view, query.statistic)
    if isinstance(query, Tree):
        return _tree(view, query.empire)
    if not view.playing:
        raise Refusal(f"You hold no land. {code('/map')} shows the world.")
    home = land.home(view.world, view.seat)
    return Answer(f"Your land. {code('/map place:')} shows any other.", scene(view, home))


def meanings(options: FealtyOptions) -> dict[Statistic, str]:
    return {
        "score": f"{options.scoring}.{options.reward_list}".removesuffix("."),
        "direct": "tiles of your own",
        "delegated": "tiles of all who are under you",
        "diplomatic": "tiles of your allies",
        "level": "generations of vassals under you",
        "income": "gold a round from your own land",
        "buildings": "works, towns, castles and factories",
        "gold": "at the last close; the amounts are secret",
        "armies": "at the last close; the numbers are secret",
    }


def _rankings(view: Outlook, statistic: Statistic) -> Answer:
    """The leaders and the viewer. Where that leaves anybody out, a sheet has them all."""
    secret = statistic in standings.SECRET
    amounts = {} if secret else standings.figures(view.world, view.options, statistic)
    places = view.world.ranks.get(statistic, {}) if secret else standings.places_by(amounts)
    rows = [
        f"{bold(place)} {empire(seat)}" + ("" if secret else f" · {amounts[seat]}")
        for index, (seat, place) in enumerate(places.items())
        if index < MAX_RANKED or seat == view.seat
    ]
    heading = f"{bold(statistic.title())}: {meanings(view.options)[statistic]}."
    text = "\n".join([heading, *(rows or ["Nobody is ranked yet."])])
    if len(rows) == len(places):
        return Answer(text)
    sheet = [(place, empire(seat), amounts.get(seat, "secret")) for seat, place in places.items()]
    return Answer(text, sheet=[("Place", "Empire", statistic.title()), *sheet])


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
