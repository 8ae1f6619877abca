"""Reading an offer of a pact in a post."""

from collections.abc import Sequence

from rulesets.kernel.names import Choice
from rulesets.kernel.ruleset import Reading
from rulesets.kernel.text import empire
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.ui.posts import grammar
from rulesets.planets.ui.posts.clauses import clauses, parts
from rulesets.planets.ui.posts.words import Lexicon
from rulesets.shared.pacts import NAMES, Accept, Kind, Propose


def read_offer(galaxy: Galaxy, seat: int, post: str, empires: Sequence[Choice]) -> Reading | None:
    """Its author is always asked, since the same words may be only a taunt."""
    for clause in clauses(parts(post).body, Lexicon(galaxy, empires)):
        if not clause.idle and (found := grammar.parse(grammar.PACT, clause.words)):
            kind: Kind = "alliance" if "alliance" in found else "non-aggression"
            return _reading(galaxy, seat, clause.words[found["other"][0]].value, kind)
    return None


def _reading(galaxy: Galaxy, seat: int, other: int, kind: Kind) -> Reading:
    pacts = galaxy.state.pacts
    if any((offer.proposer, offer.kind) == (other, kind) for offer in pacts.offers_to(seat)):
        summary = f"Accept {NAMES[kind]} with {empire(other)}"
        return Reading(Accept(other), summary, doubt="", verb="Accept")
    summary = f"Offer {empire(other)} {NAMES[kind]}"
    return Reading(Propose(other, kind), summary, doubt="", verb="Offer")
