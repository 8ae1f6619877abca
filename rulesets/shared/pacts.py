"""Offers and pacts between two seats, behind `/ally`. Each game says what they are good for."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Struct, field

from rulesets.kernel import text
from rulesets.kernel.context import Context
from rulesets.kernel.forms import Action, Ask, Form
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say

Kind = Literal["alliance", "non-aggression"]
NAMES: dict[Kind, str] = {"alliance": "an alliance", "non-aggression": "a non-aggression pact"}
_CROWD = 12
Motive = Literal["peace", "leader", "last", "traitor", "foe", "enough", "prey"]
"""What a computer says as it deals. People speak for themselves."""


class Propose(Action):
    """Offer another empire a pact."""

    command = "ally propose"
    empire: Annotated[int, Ask("Whom to ask", "seat")]
    kind: Annotated[Kind, Ask("What kind of pact. Default: alliance")] = "alliance"
    motive: Motive | None = None
    against: int | None = None


class Accept(Action):
    """Accept a pact that you were offered."""

    command = "ally accept"
    answers_offer = True
    empire: Annotated[int, Ask("Whose offer", "seat")]


class Decline(Action):
    """Turn down an offer, or take back your own."""

    command = "ally decline"
    answers_offer = True
    empire: Annotated[int, Ask("The other empire", "seat")]
    motive: Motive | None = None


class BreakPact(Action):
    """End a pact."""

    command = "ally break"
    empire: Annotated[int, Ask("Your partner", "seat")]
    motive: Motive | None = None


PACT_ACTIONS = (Propose, Accept, Decline, BreakPact)


class Pact(Struct, frozen=True, forbid_unknown_fields=True):
    proposer: int
    partner: int
    kind: Kind
    day: int
    """When it was offered."""

    def joins(self, one: int, other: int) -> bool:
        return {one, other} == {self.proposer, self.partner}

    def other(self, seat: int) -> int:
        return self.partner if seat == self.proposer else self.proposer


class Pacts(Struct, forbid_unknown_fields=True):
    """Offers and pacts are both public. `clause` is the game's rule that an event cites."""

    offers: list[Pact] = field(default_factory=list)
    agreed: list[Pact] = field(default_factory=list)
    approaches: dict[int, dict[int, int]] = field(default_factory=dict)
    """The day on which each seat last asked each other."""
    betrayals: list[tuple[int, int]] = field(default_factory=list)
    """Who has ended a pact with whom. Computers remember these two, and no rule reads them."""

    def between(self, one: int, other: int) -> Pact | None:
        return next((pact for pact in self.agreed if pact.joins(one, other)), None)

    def offer_between(self, one: int, other: int) -> Pact | None:
        return next((offer for offer in self.offers if offer.joins(one, other)), None)

    def partners(self, seat: int, kind: Kind | None = None) -> list[int]:
        return sorted(
            pact.other(seat)
            for pact in self.agreed
            if seat in (pact.proposer, pact.partner) and kind in (None, pact.kind)
        )

    def asked(self) -> tuple[int, ...]:
        """The seats with an offer to answer, for `Deadline.asked`."""
        return tuple(sorted({offer.partner for offer in self.offers}))

    def asked_since(self, seat: int, day: int) -> bool:
        return any(asked.get(seat, day - 1) >= day for asked in self.approaches.values())

    def has_betrayed(self, seat: int, other: int) -> bool:
        return (seat, other) in self.betrayals

    def remember_betrayal(self, seat: int, other: int, ctx: Context[Any]) -> None:
        if not (ctx.options.played_before(2) or self.has_betrayed(seat, other)):
            self.betrayals.append((seat, other))

    def offers_to(self, seat: int) -> list[Pact]:
        return [offer for offer in self.offers if offer.partner == seat]

    def offer_from(self, proposer: int, seat: int) -> Pact:
        for offer in self.offers_to(seat):
            if offer.proposer == proposer:
                return offer
        raise Refusal(
            f"{text.empire(proposer)} has no offer open to you. "
            f"Make your own with {text.code('/ally propose')}."
        )

    def propose(
        self, offer: Pact, clause: str, ctx: Context[Any], plea: Propose | None = None
    ) -> None:
        proposer, partner = offer.proposer, text.empire(offer.partner)
        if offer.partner == proposer:
            raise Refusal("A pact takes two. Name another empire.")
        if (pact := self.between(proposer, offer.partner)) and pact.kind == offer.kind:
            raise Refusal(f"You already have {NAMES[pact.kind]} with {partner}.")
        if self.offer_between(proposer, offer.partner):
            raise Refusal(f"An offer between you and {partner} is still waiting for its answer.")
        motive, against = (plea.motive, plea.against) if plea else (None, None)
        if against not in (None, *ctx.table.seats):
            raise Refusal(f"There is no seat {against} in this game.")
        self.offers.append(offer)
        if not ctx.options.played_before(2):
            self.approaches.setdefault(proposer, {})[offer.partner] = offer.day
        facts = {"pact": offer.kind, "motive": motive, "leader": against}
        ctx.emit(
            say("shared.pact_offered", seat=proposer, other=offer.partner, **facts),
            clause,
            quiet=_is_chatter(ctx, proposer, offer.partner),
            ping=[offer.partner],
            buttons=answers(offer),
        )

    def accept(self, seat: int, proposer: int, clause: str, ctx: Context[Any]) -> Pact:
        offer = self.offer_from(proposer, seat)
        self.dissolve(seat, proposer)
        self.agreed.append(offer)
        agreed = say("shared.pact_agreed", seat=proposer, other=seat, pact=offer.kind)
        ctx.emit(agreed, clause, quiet=_is_chatter(ctx, seat, proposer))
        return offer

    def decline(
        self, seat: int, other: int, clause: str, ctx: Context[Any], motive: Motive | None = None
    ) -> None:
        offer = self.offer_between(seat, other)
        if offer is None:
            raise Refusal(f"No offer is open between you and {text.empire(other)}.")
        self.offers.remove(offer)
        kind = "shared.pact_withdrawn" if offer.proposer == seat else "shared.pact_declined"
        said = say(kind, seat=seat, other=other, motive=motive)
        ctx.emit(said, clause, quiet=_is_chatter(ctx, seat, other))

    def leave(
        self, seat: int, other: int, clause: str, ctx: Context[Any], motive: Motive | None = None
    ) -> None:
        if not self.between(seat, other):
            raise Refusal(f"You have no pact with {text.empire(other)}.")
        self.dissolve(seat, other)
        self.remember_betrayal(seat, other, ctx)
        ended = say("shared.pact_ended", seat=seat, other=other, motive=motive)
        ctx.emit(ended, clause, ping=[other] if motive else [])

    def dissolve(self, one: int, other: int) -> None:
        """Forget any pact or offer between two seats, without a word."""
        self.offers = [offer for offer in self.offers if not offer.joins(one, other)]
        self.agreed = [pact for pact in self.agreed if not pact.joins(one, other)]

    def forget(self, seat: int) -> None:
        self.offers = [o for o in self.offers if seat not in (o.proposer, o.partner)]
        self.agreed = [p for p in self.agreed if seat not in (p.proposer, p.partner)]

    def lapse(self, before_day: int) -> None:
        self.offers = [offer for offer in self.offers if offer.day >= before_day]

    def strangers(self, seat: int, among: Iterable[int]) -> list[int]:
        """Those to whom a seat could make any offer."""
        known = {
            pact.other(seat)
            for pact in (*self.offers, *self.agreed)
            if seat in (pact.proposer, pact.partner)
        }
        return [other for other in among if other != seat and other not in known]

    def choices(self, seat: int, form: type[Form], eligible: Iterable[int]) -> list[Choice]:
        """Values for the `empire` of any pact action. `eligible` is whom the game lets it ask."""
        if form is Propose:
            return [Choice(other, text.empire(other)) for other in self.strangers(seat, eligible)]
        pacts = self.offers_to(seat) if form is Accept else self.offers
        return [
            Choice(pact.other(seat), text.empire(pact.other(seat)), NAMES[pact.kind])
            for pact in (self.agreed if form is BreakPact else pacts)
            if seat in (pact.proposer, pact.partner)
        ]


def _is_chatter(ctx: Context[Any], *seats: int) -> bool:
    """Dealings among a crowd of computers would flood the channel, and go only to the log."""
    return len(ctx.computers) > _CROWD and ctx.computers.issuperset(seats)


def answers(offer: Pact) -> list[Prompt]:
    """The two prompts of a seat that has been asked."""
    who, about = offer.proposer, f"{offer.partner}:{offer.day}:{offer.kind}"
    fixed = {"empire": offer.proposer}
    return [
        Prompt(say("shared.accept_pact", seat=who), Accept, fixed, kind="other", about=about),
        Prompt(say("shared.decline_pact", seat=who), Decline, fixed, kind="other", about=about),
    ]
