import pytest

from rulesets.kernel.dice import Rng
from rulesets.shared import diplomacy
from rulesets.shared.pacts import Accept, BreakPact, Decline, Pact, Pacts, Propose

EVEN = {1: 10, 2: 11, 3: 10, 4: 9}
RUNAWAY = EVEN | {4: 20}


def court(sizes=EVEN, level="normal", partners=(), foes=(), **remembered):
    pacts = Pacts(agreed=[Pact(1, other, "alliance", 1) for other in partners], **remembered)
    return diplomacy.Court(
        seat=1, level=level, day=20, pacts=pacts, sizes=sizes, near=sizes, foes=foes
    )


def moves(seen):
    """Of 200 throws of its luck."""
    return [move for n in range(200) if (move := diplomacy.negotiate(seen, Rng(b"", str(n))))]


def only(seen):
    first, *others = moves(seen)
    assert all(other == first for other in others) and len(others) < 150
    return first


@pytest.mark.parametrize(
    ("facts", "answer"),
    [
        ({}, Accept(4)),
        ({"sizes": RUNAWAY}, Decline(4, "leader")),
        ({"betrayals": [(4, 1)]}, Decline(4, "traitor")),
        ({"betrayals": [(4, 2)]}, Accept(4)),
        ({"foes": [4]}, Decline(4, "foe")),
        ({"partners": [2, 3]}, Decline(4, "last")),
        ({"partners": [2, 3], "sizes": EVEN | {5: 10}}, Decline(4, "enough")),
        ({"sizes": RUNAWAY, "betrayals": [(4, 1)], "level": "easy"}, Accept(4)),
    ],
)
def test_its_answer_to_an_offer(facts, answer):
    assert diplomacy.answer(court(offers=[Pact(4, 1, "alliance", 20)], **facts)) == answer


def test_it_courts_its_strongest_neighbour_and_names_a_runaway_leader():
    assert only(court()) == Propose(2, motive="peace")
    assert only(court(RUNAWAY)) == Propose(2, motive="leader", against=4)
    assert moves(court({1: 10, 2: 10})) == []


def test_it_pesters_nobody():
    assert only(court(approaches={1: {2: 11}})).empire == 3
    assert only(court(approaches={1: {2: 10}})).empire == 2
    assert only(court(approaches={4: {2: 19}})).empire == 3
    assert moves(court(approaches={1: {4: 20}})) == []


def test_it_does_not_court_an_empire_that_it_has_betrayed():
    assert only(court(betrayals=[(1, 2)])).empire == 3


def test_it_sometimes_betrays_a_leader_or_a_weakling_and_always_the_last_rival():
    def betrayals(*facts):
        return [m for m in moves(court(*facts, partners=[4])) if isinstance(m, BreakPact)]

    assert betrayals(EVEN) == betrayals(RUNAWAY, "easy") == []
    assert 0 < len(betrayals(RUNAWAY)) < len(betrayals(RUNAWAY, "hard")) < 100
    assert betrayals(RUNAWAY)[0] == BreakPact(4, "leader")
    assert betrayals(EVEN | {4: 3})[0] == BreakPact(4, "prey")
    assert betrayals({1: 10, 4: 10}, "easy") == [BreakPact(4, "last")] * 200
