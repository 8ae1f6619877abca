"""All that binds the computer to others: colours, oaths, alliances and gifts.

Suggestions leave it out, since these are a player's own to decide.
"""

from rulesets.fealty.computer import politics, tactics
from rulesets.fealty.computer.manner import MANNERS
from rulesets.fealty.model.actions import Give
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import alliances, standings
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.shared import diplomacy
from rulesets.shared.diplomacy import Court

_COUNCIL_EVERY = 3
"""Rounds between its own approaches, for each of which it has to work out every score."""
_GIFT_SHARE = 5
"""It gives one part in so many of its gold."""


def diplomat(view: Outlook, rng: Rng, level: Level) -> Action | None:
    if view.world.pacts.offers_to(view.seat):
        return diplomacy.answer(_court(view, level))
    if action := politics.answer(view) or politics.scheme(view, rng, MANNERS[level]):
        return action
    if view.me.colour == "white" or not politics.is_idle(view):
        return None
    if (view.world.day + view.seat) % _COUNCIL_EVERY and not _collects_allies(view):
        return None
    court = _court(view, level)
    return _betrayal(view, court, rng) or diplomacy.offer(court, rng) or _gift(view, court)


def _collects_allies(view: Outlook) -> bool:
    wanted = min(view.options.grey_allies, diplomacy.MAX_PARTNERS)
    return view.me.colour == "grey" and len(view.allies) < wanted


def _court(view: Outlook, level: Level) -> Court:
    """It asks neighbours who could attack it. Grey, which scores for allies, asks anybody."""
    world, points = view.world, standings.scores(view.world, view.options)
    near = alliances.eligible(view)
    if not _collects_allies(view):
        near = sorted(set(near).intersection(tactics.foes(view)))
    return Court(
        seat=view.seat,
        level=level,
        day=world.day,
        pacts=world.pacts,
        sizes={seat: points[seat] for seat in world.living()},
        near=near,
        foes=politics.conquerors(view),
    )


def _betrayal(view: Outlook, court: Court, rng: Rng) -> Action | None:
    """A primary cannot give notice, and Grey keeps the allies that it scores for."""
    if view.me.colour == "grey" and view.options.grey_allies:
        return None
    wish = diplomacy.betrayal(court, rng)
    return wish if wish and allowed(view, wish) else None


def _gift(view: Outlook, court: Court) -> Action | None:
    """To an ally that has just lost land to the leader, unless it has lost some itself."""
    gold = view.vault.gold // _GIFT_SHARE
    if court.foes or court.leader == view.seat or gold < view.options.army_price:
        return None
    beaten = (c for c in view.world.clashes if c.attacker == court.leader and c.outcome != "held")
    gifts = (Give(clash.defender, gold) for clash in beaten if clash.defender in view.allies)
    return next((gift for gift in gifts if allowed(view, gift)), None)
