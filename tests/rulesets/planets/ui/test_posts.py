import pytest

from rulesets.kernel.engine import menus
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import Empire
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Defend, Donate, Expand, Invade
from tests.support.games.planets import ROSTER, Match

pytestmark = pytest.mark.clause("R5")


def read(post, roster=ROSTER):
    game = Match(["a1", "a2"], ["b0", "b4", "a3"], ["c0", "a0"])
    return RULESET.read_post(game.view(1), post, menus.empires(roster))


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("roll", Expand()),
        ("Rolling!! 🎲", Expand()),
        ("fill north", Expand(fill="north")),
        ("roll, fill to the WEST please", Expand(fill="west")),
        ("expand to a5, then a7", Expand(("a5", "a7"))),
        ("take A5", Expand(("a5",))),
        ("attack Borea", Attack(2)),
        ("attack a3, devote this roll to offense", Attack(2, ("a3",), devote=True)),
        ("Attack iron pact at A0. Devote this roll to offence.", Attack(3, ("a0",), devote=True)),
        ("all-out attack on BO", Attack(2, devote=True)),
        ("defend", Defend()),
        ("roll for defense", Defend()),
        ("defend my capital", Defend()),
        ("build a teleporter", Build("teleporter")),
        ("rolling for teleporter", Build("teleporter")),
        ("construct a home beacon", Build("beacon")),
        ("build orbital defense above Ares", Build("orbit", "Ares")),
        ("invade Nix", Invade("Nix")),
        ("invade b5 with warships", Invade("Bel", "b5", escort=True)),
        ("invade Borea", Invade("Bel", "b4")),
        ("send an escorted fleet to Cor", Invade("Cor", escort=True)),
        ("land a beacon on Nix at N2", Invade("Nix", "n2")),
        ("donate my roll to Iron Pact", Donate(3)),
    ],
)
def test_a_post_that_is_one_order_is_read_as_that_order(post, order):
    assert read(post) == order


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("", "no order"),
        ("Borea", "no order"),
        ("nice roll", "could not read “nice”"),
        ("good luck everyone", "could not read “good”"),
        ("Borea attack", "Start with what you do"),
        ("Borea is attacking", "could not read “is”"),
        ("should I attack Borea?", "question"),
        ("don't attack Borea", "“don't” leaves it unclear"),
        ("Don’t roll", "leaves it unclear"),
        ("attack Borea if he attacks", "“if” leaves it unclear"),
        ("invade Nix without escort", "“without” leaves it unclear"),
        ("attack Borea and defend", "choose: attack or defend"),
        ("attack Borea and build a teleporter", "choose: attack or build"),
        ("build a teleporter and a beacon", "more than one structure"),
        ("attack Borea and Iron Pact", "more than one empire"),
        ("attack a3 and a0", "One roll attacks one empire"),
        ("fill north east", "more than one direction"),
        ("defend, devote to offense", "does not go with “devote”"),
        ("attack Boera", "Did you mean Borea"),
        ("roll, devote to offense", "Say whom"),
        ("attack", "Name the empire or region"),
        ("build", "Say .build teleporter"),
        ("invade", "Name the planet"),
        ("donate", "Name the empire"),
        ("roll " * 500, "too long"),
    ],
)
def test_any_other_post_rolls_nothing_and_says_why(post, why):
    with pytest.raises(Refusal, match=f"^Nothing was rolled.*{why}"):
        read(post)


def test_an_empires_name_cannot_change_what_an_order_means():
    roster = ROSTER | {3: Empire("Attack Borea", "NO", 2), 4: Empire("North", "TO", 3)}
    assert read("fill to north", roster) == Expand(fill="north")
    assert read("attack Borea", roster) == Attack(2)


def test_a_name_that_means_two_things_is_refused():
    with pytest.raises(Refusal, match="“A3” is the name of more than one thing"):
        read("attack A3", ROSTER | {3: Empire("A3", "IP", 2)})
