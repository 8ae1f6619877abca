"""The buttons of a player's panel, and the warnings behind them."""

from rulesets.kernel.forms import Action, Done
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import empire, listing
from rulesets.planets.model import actions
from rulesets.planets.model.actions import Access, Attack, Build, Expand, Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import decode
from rulesets.planets.rules import fleets, reach
from rulesets.planets.ui.choices import choices
from rulesets.shared import pacts


def prompts(galaxy: Galaxy) -> list[Prompt]:
    seat, state = galaxy.viewer, galaxy.state
    if seat is None or seat not in galaxy.living() or state.over:
        return []
    today = [] if seat in state.turns else _orders(galaxy, seat)
    answers = [prompt for offer in state.pacts.offers_to(seat) for prompt in pacts.answers(offer)]
    standing = [Prompt("Where to fill", actions.SetFill, ask=("fill",), kind="standing")]
    if galaxy.options.absent == "defend":
        standing.append(Prompt("If I miss a day", actions.SetFallback, {}, ("order",), "standing"))
        standing.append(Prompt("Plan for missed days", actions.SetPlan, {}, ("steps",), "standing"))
    possible = [
        prompt
        for prompt in (*today, *answers, *_dealings(galaxy, seat))
        if not prompt.ask or choices(galaxy, prompt.form, prompt.ask[0], prompt.fixed)
    ]
    return possible + standing


def _orders(galaxy: Galaxy, seat: int) -> list[Prompt]:
    state, offered = galaxy.state, []
    if reach.has_room(galaxy, seat):
        offered += [Prompt("Expand", Expand), Prompt("Expand to…", Expand, ask=("regions",))]
    targets = reach.targets(galaxy, seat)
    whom = {"empire": targets[0]} if len(targets) == 1 else {}
    ask = ("regions",) if whom else ("empire", "regions")
    offered += [
        Prompt("Attack", Attack, whom, ask),
        Prompt("All-out attack", Attack, {**whom, "devote": True}, ask),
    ]
    # A beacon is no use without a teleporter, unless it is for a friend.
    if galaxy.teleporter(seat) or state.pacts.partners(seat):
        offered += [
            Prompt("Invade", Invade, ask=("planet", "site")),
            Prompt("Invade with warships", Invade, {"escort": True}, ("planet", "site")),
        ]
    offered += [
        Prompt("Build", Build, ask=("what",)),
        Prompt("Defend", actions.Defend),
        Prompt("Plan", actions.Plan, ask=("steps",)),
        Prompt("Donate", actions.Donate, ask=("empire",)),
        Prompt("Move capital", actions.MoveCapital, ask=("region",), kind="other", rare=True),
    ]
    if len(galaxy.footholds(seat)) > 1:
        offered.append(Prompt("Guard a planet", Build, {"what": "orbit"}, ("planet",), "other"))
    return offered if seat in state.passed else [*offered, Prompt("Pass", Done, kind="other")]


def _dealings(galaxy: Galaxy, seat: int) -> list[Prompt]:
    return [
        Prompt("Offer a pact", pacts.Propose, ask=("empire", "kind"), kind="other", rare=True),
        Prompt("End a pact", pacts.BreakPact, ask=("empire",), kind="other", rare=True),
        *(
            Prompt(label, Access, {"allow": allow}, ("empire", "beacon"), "other", rare=True)
            for label, allow in (("Share a beacon", True), ("Shut a beacon", False))
            if galaxy.beacons(seat)
        ),
    ]


def preview(galaxy: Galaxy, action: Action) -> str | None:
    """A warning before a step that is likely to be regretted."""
    seat = galaxy.viewer
    if seat is None:
        return None
    match action:
        case Attack(empire=target) if galaxy.state.pacts.between(seat, target):
            return f"This ends your pact with {empire(target)}."
        case actions.Plan(steps=steps):
            named = {step.empire for step in decode(steps)}
            friends = listing(empire(s) for s in galaxy.state.pacts.partners(seat) if s in named)
            return f"A point that reaches {friends} ends your pact." if friends else None
        case Invade():
            return _fleet_warning(galaxy, seat, action)
        case Access(empire=guest, allow=True):
            return f"With a teleporter, {empire(guest)} could seize the region under your beacon."
    return None


def _fleet_warning(galaxy: Galaxy, seat: int, order: Invade) -> str | None:
    if order.planet not in fleets.destinations(galaxy, seat):
        return None
    site = order.site or fleets.sites(galaxy, order.planet)[0]
    owner = galaxy.owner(site)
    if not fleets.chance(galaxy, seat, site, order.escort):
        return f"The orbital defence of {order.planet} will stop this fleet, whatever you roll."
    if not galaxy.teleporter(seat):
        return "You have no teleporter, so your beacon would land without troops."
    if owner and galaxy.state.pacts.between(seat, owner):
        return f"Landing there ends your pact with {empire(owner)}."
    return None
