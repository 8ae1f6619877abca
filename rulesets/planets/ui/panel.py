"""The buttons of a player's panel."""

from typing import Literal

from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt, rare
from rulesets.kernel.text import empire
from rulesets.planets.model import actions
from rulesets.planets.model.actions import Access, Attack, Build, Expand, Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import reach
from rulesets.planets.ui.choices import choices
from rulesets.shared import pacts

_ALL_OUT = {"devote": True}
ADVISED = (
    Prompt("Expand", Expand),
    Prompt("Attack", Attack),
    Prompt("Invade", Invade),
    Prompt("Build", Build),
    Prompt("Defend", actions.Defend),
    Prompt("Offer a pact", pacts.Propose, rare=True),
)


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
        if prompt.ask in ((), ("fill",))
        or choices(galaxy, prompt.form, prompt.ask[0], prompt.fixed)
    ]
    return possible + standing


def _orders(galaxy: Galaxy, seat: int) -> list[Prompt]:
    state, offered = galaxy.state, []
    if reach.has_room(galaxy, seat):
        offered += [
            Prompt("Expand", Expand),
            Prompt("Expand to…", Expand, ask=("regions",)),
            rare("Expand in a direction", Expand, "fill"),
            Prompt("All-out expansion", Expand, _ALL_OUT, ("regions", "fill"), "other", rare=True),
        ]
    targets = reach.targets(galaxy, seat)
    whom = {"empire": targets[0]} if len(targets) == 1 else {}
    ask = ("regions",) if whom else ("empire", "regions")
    on = f" on {empire(targets[0])}" if whom else ""
    offered += [
        Prompt(f"Attack {empire(targets[0])}" if whom else "Attack", Attack, whom, ask),
        Prompt(f"All-out attack{on}", Attack, whom | _ALL_OUT, ask),
    ]
    # A beacon is of little use without a teleporter, unless it is for a friend.
    idle = not (galaxy.teleporter(seat) or state.pacts.partners(seat))
    kind: Literal["main", "other"] = "other" if idle else "main"
    landing, bold = ("planet", "site"), ("planet", "escort", "site", "bold_site")
    offered += [
        Prompt("Invade", Invade, {}, landing, kind, rare=idle),
        Prompt("Invade with warships", Invade, {"escort": True}, landing, kind, rare=idle),
        rare("Invade with a bold site", Invade, *bold),
    ]
    offered += [
        Prompt("Build", Build, ask=("what",)),
        Prompt("Defend", actions.Defend),
        Prompt("Plan", actions.Plan, ask=("steps",)),
        Prompt("All-out plan", actions.Plan, _ALL_OUT, ("steps",), "other", rare=True),
        Prompt("Donate", actions.Donate, ask=("empire",)),
        rare("Move capital", actions.MoveCapital, "region"),
    ]
    if len(galaxy.footholds(seat)) > 1:
        offered.append(Prompt("Guard a planet", Build, {"what": "orbit"}, ("planet",), "other"))
    return offered if seat in state.passed else [*offered, Prompt("Pass", Done, kind="other")]


def _dealings(galaxy: Galaxy, seat: int) -> list[Prompt]:
    return [
        rare("Offer a pact", pacts.Propose, "empire", "kind"),
        rare("End a pact", pacts.BreakPact, "empire"),
        *(
            Prompt(label, Access, {"allow": allow}, ("empire", "beacon"), "other", rare=True)
            for label, allow in (("Share a beacon", True), ("Shut a beacon", False))
            if galaxy.beacons(seat)
        ),
    ]
