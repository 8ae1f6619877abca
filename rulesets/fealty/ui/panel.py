"""The buttons of a player's panel."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.fealty.model import actions
from rulesets.fealty.model.actions import Align, AttackTiles, BuildOnTiles, Swear
from rulesets.fealty.model.alignments import FEUDAL
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import offers
from rulesets.fealty.rules.legality import allowed
from rulesets.fealty.ui.choices import offered
from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import empire
from rulesets.shared import pacts

_MAX_ANSWERS_FIRST = 4
"""A lord with many suitors must still find the buttons for the round."""
_QUERIES = [
    Prompt("Rankings", actions.Rankings, ask=("statistic",), kind="other"),
    Prompt("Chain of command", actions.Tree, kind="other"),
]
_MENUS = [
    Prompt("Annex", actions.AnnexTiles, ask=("tiles",)),
    Prompt("Build", BuildOnTiles, ask=("what", "tiles", "count"), asked_since=1),
    Prompt("Raise armies", BuildOnTiles, {"what": "army"}, ("count",)),
    Prompt("Attack", AttackTiles, ask=("tiles", "armies")),
    Prompt("Take back an order", actions.Cancel, ask=("order",), kind="undo"),
]
_CONVERT = Prompt("Change colour", Align, ask=("colour",), kind="other")
"""A button for White, whose next step it is."""
_RARER_MENUS = [
    Prompt("Swear fealty", Swear, ask=("empire",), kind="other"),
    Prompt("Demand surrender", actions.Demand, ask=("empire",), kind="other"),
    Prompt("Raze", AttackTiles, {"aim": "raze"}, ("tiles", "armies"), "other"),
    Prompt("Scout", actions.Scout, ask=("empire",), kind="other"),
    Prompt("Order vassals", actions.Instruct, ask=("empire", "text"), kind="other"),
    Prompt("Levy gold", actions.Levy, ask=("empire", "gold"), kind="other"),
    Prompt("Offer an alliance", pacts.Propose, ask=("empire",), kind="other"),
    Prompt("Give gold", actions.Give, ask=("empire", "gold"), kind="other"),
    Prompt("Reassign a vassal", actions.Reassign, ask=("empire", "under"), kind="other"),
    Prompt("Expel a vassal", actions.Expel, ask=("empire",), kind="other"),
    Prompt("End an alliance", pacts.BreakPact, ask=("empire",), kind="other"),
    Prompt("Abandon tiles", actions.AbandonTiles, ask=("tiles",), kind="other"),
]
ADVISED = (
    Prompt("Build", BuildOnTiles),
    Prompt("Change colour", Align),
    Prompt("Abandon tiles", actions.AbandonTiles, rare=True),
    Prompt("Take back an order", actions.Cancel),
)


def prompts(view: Outlook) -> list[Prompt]:
    if not view.playing:
        return _QUERIES
    answers, white = list(_answers(view)), view.me.colour == "white"
    found = [*answers[:_MAX_ANSWERS_FIRST], *_possible(view, _MENUS + [_CONVERT] * white)]
    if view.seat not in view.world.done:
        found.append(Prompt("Done", Done))
    found.append(Prompt("My land", actions.Survey, kind="other"))
    menus = [_CONVERT] * (not white) + _RARER_MENUS
    rare = [*_possible(view, menus), *_QUERIES, *_settings(view)]
    later = answers[_MAX_ANSWERS_FIRST:]
    rare += [replace(p, kind="other") if p.kind == "main" else p for p in later]
    return found + [replace(prompt, rare=True) for prompt in rare]


def _settings(view: Outlook) -> list[Prompt]:
    found = []
    if allowed(view, actions.Renounce()):
        found.append(Prompt("Renounce my lord", actions.Renounce, kind="other"))
    if view.me.lords:
        label = "Stay if my lord converts" if view.vault.follows else "Follow if my lord converts"
        fixed = {"follow": not view.vault.follows}
        found.append(Prompt(label, actions.SetFollow, fixed, kind="standing"))
    if view.me.colour in FEUDAL and (view.me.vassals or view.me.delegates):
        label = "Take oaths myself" if view.me.delegates else "Leave oaths to my vassals"
        fixed = {"oaths": not view.me.delegates}
        found.append(Prompt(label, actions.Delegate, fixed, kind="standing"))
    return found


def _possible(view: Outlook, menus: list[Prompt]) -> list[Prompt]:
    return [p for p in menus if next(iter(offered(view, p.form, p.ask[0], p.fixed)), None)]


def _answers(view: Outlook) -> Iterator[Prompt]:
    for offer in view.offers:
        if view.seat in offer.silent:
            yes, no = offers.answers(offer)
            yield from (yes, no) if allowed(view, offers.yes_to(offer)) else (no,)
        else:
            other, label = offer.sender, f"Refuse {empire(offer.sender)} after all"
            if other == view.seat:
                other = offer.to[0]
                label = f"Take back your {offers.NOUNS[offer.kind]} ({empire(other)})"
            yield Prompt(label, actions.Refuse, {"empire": other}, kind="undo")
    for pact in view.world.pacts.offers_to(view.seat):
        yield from pacts.answers(pact)
