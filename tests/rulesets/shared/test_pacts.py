import pytest

from rulesets.kernel.board import Board
from rulesets.kernel.context import Context, Table
from rulesets.kernel.dice import Dice
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.shared.pacts import Accept, BreakPact, Decline, Pact, Pacts, Propose, answers

SEATS = (1, 2, 3, 4)
OFFER = Pact(1, 2, "alliance", day=3)


@pytest.fixture
def ctx():
    return Context(Table(Board({}), Options(), SEATS), EPOCH, Dice(b"", "", "", {}), b"")


def test_an_offer_pings_its_partner_with_both_answers(ctx):
    pacts = Pacts()
    pacts.propose(OFFER, "C1", ctx)
    (event,) = ctx.events
    assert (event.posted, event.ping, event.clause) == (True, (2,), "C1")
    assert [button.key for button in event.buttons] == [prompt.key for prompt in answers(OFFER)]
    assert (pacts.asked(), pacts.between(1, 2)) == ((2,), None)


def test_an_accepted_offer_joins_both_seats(ctx):
    pacts = Pacts(offers=[OFFER])
    pacts.accept(2, 1, "C1", ctx)
    assert pacts == Pacts(agreed=[OFFER])
    assert [pacts.partners(seat) for seat in SEATS] == [[2], [1], [], []]
    assert pacts.partners(1, "non-aggression") == []


def test_a_new_kind_of_pact_replaces_the_old_only_once_accepted(ctx):
    pacts, truce = Pacts(agreed=[OFFER]), Pact(2, 1, "non-aggression", 4)
    pacts.propose(truce, "C1", ctx)
    assert pacts.between(1, 2) == OFFER
    pacts.accept(1, 2, "C1", ctx)
    assert pacts == Pacts(agreed=[truce], approaches={2: {1: 4}})


@pytest.mark.parametrize(("seat", "other", "words"), [(2, 1, "turns down"), (1, 2, "takes back")])
def test_either_side_may_end_an_offer(ctx, seat, other, words):
    pacts = Pacts(offers=[OFFER])
    pacts.decline(seat, other, "C1", ctx)
    assert pacts == Pacts()
    assert words in ctx.events[0].text


@pytest.mark.parametrize(("seat", "other"), [(1, 2), (2, 1)])
def test_either_side_may_end_a_pact(ctx, seat, other):
    pacts = Pacts(agreed=[OFFER])
    pacts.leave(seat, other, "C1", ctx)
    assert pacts == Pacts(betrayals=[(seat, other)])
    assert ctx.events[0].posted


@pytest.mark.parametrize(
    ("step", "arguments", "cause"),
    [
        ("propose", [Pact(1, 1, "alliance", 3)], "takes two"),
        ("propose", [Pact(2, 1, "alliance", 3)], "still waiting"),
        ("propose", [Pact(4, 3, "alliance", 3)], "already have an alliance"),
        ("accept", [1, 2], "no offer open to you"),
        ("accept", [3, 1], "no offer open to you"),
        ("decline", [1, 3], "No offer is open"),
        ("leave", [1, 2], "no pact"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused_and_changes_nothing(ctx, step, arguments, cause):
    agreed = Pact(3, 4, "alliance", 1)
    pacts = Pacts([OFFER], [agreed])
    with pytest.raises(Refusal, match=cause):
        getattr(pacts, step)(*arguments, "C1", ctx)
    assert (pacts, ctx.events) == (Pacts([OFFER], [agreed]), [])


def test_old_offers_lapse_and_pacts_do_not():
    fresh, agreed = Pact(3, 2, "alliance", 4), Pact(3, 4, "alliance", 1)
    pacts = Pacts([OFFER, fresh], [agreed])
    pacts.lapse(before_day=4)
    assert pacts == Pacts([fresh], [agreed])


def test_a_seat_that_is_gone_takes_its_offers_and_pacts_with_it():
    others = Pact(3, 4, "alliance", 1)
    pacts = Pacts([OFFER], [Pact(2, 3, "alliance", 1), others])
    pacts.forget(2)
    assert pacts == Pacts(agreed=[others])


@pytest.mark.parametrize(
    ("seat", "form", "empires"),
    [(1, Propose, [4]), (1, Accept, []), (2, Accept, [1]), (1, Decline, [2]), (1, BreakPact, [3])],
)
def test_each_menu_lists_only_those_for_whom_it_would_work(seat, form, empires):
    pacts = Pacts([OFFER], [Pact(3, 1, "non-aggression", 1)])
    assert [choice.value for choice in pacts.choices(seat, form, SEATS)] == empires


def test_the_buttons_of_an_old_offer_do_not_answer_a_new_one():
    renewed = [
        Pact(1, 2, "alliance", 9),
        Pact(1, 2, "non-aggression", 3),
        Pact(1, 3, "alliance", 3),
    ]
    assert len({answers(offer)[0].key for offer in (OFFER, *renewed)}) == 4
