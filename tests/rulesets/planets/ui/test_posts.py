import pytest

from rulesets.kernel.engine import menus
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import Empire, plain
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Expand, Invade, Plan, SetPlan
from rulesets.shared.pacts import Propose
from tests.support.games.planets import ROSTER, Match

pytestmark = pytest.mark.clause("R5")
VIEW = Match(["a1", "a2"], ["b0", "b4", "a3"], ["c0", "a0"]).view(1)


def read(post, roster=ROSTER):
    return RULESET.read_post(VIEW, post, menus.empires(roster))


def prose(typed):
    return RULESET.read_prose(VIEW, typed, menus.empires(ROSTER))


def test_invading_an_empire_makes_for_its_land_on_its_home_planet():
    view = Match(["a0"], ["b0", "b4"], ["c0"]).view(1)
    assert RULESET.read_post(view, "invade Borea", menus.empires(ROSTER)).action == Invade(
        "Bel", "b4"
    )


@pytest.mark.parametrize(
    ("post", "reading", "why"),
    [
        ("attack Boera", "Attack Borea", "I had to guess at “Boera”."),
        ("attack Borea and build a teleporter", "Attack Borea", "takes the whole roll"),
        ("build a teleporter and a beacon", "Build a teleporter", "takes the whole roll"),
        ("attack Borea if he attacks", "Attack Borea", "Only a defence can wait"),
        ("Defenestrate Borea, then fill north", "Expand north", "“Defenestrate Borea”"),
        ("take A5 and Narnia", "Expand to A5", "I passed over “Narnia”."),
    ],
)
def test_a_post_in_doubt_has_its_reading_and_the_reason(post, reading, why):
    found = read(post)
    assert plain(found.summary, ROSTER) == reading
    assert why in found.doubt


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("attack", "Say whom you attack"),
        ("build", "Say .build teleporter"),
        ("invade", "Say which planet"),
        ("donate", "Say who gets"),
        ("take A1", "You already hold A1"),
        (
            "take " + ", ".join(f"A{n}" for n in range(3, 12)) + ", north, east, south, west",
            "12 steps",
        ),
    ],
)
def test_an_order_with_no_possible_reading_is_told_what_it_lacks(post, why):
    with pytest.raises(Refusal, match=why):
        read(post)


def test_an_empires_name_cannot_change_what_an_order_means():
    roster = ROSTER | {3: Empire("Attack Borea", "NO", 2), 4: Empire("North", "TO", 3)}
    assert read("fill to north", roster).action == Expand(fill="north")
    assert read("attack Borea", roster).action == Attack(2)


def test_a_name_that_means_two_things_is_asked_about():
    assert read("attack A3", ROSTER | {3: Empire("A3", "IP", 2)}).doubt is not None


def test_a_post_can_set_a_standing_plan():
    for post in (
        "standing: fill east, then attack Borea",
        "If I miss a day, fill east then attack BO",
    ):
        assert read(post).action == SetPlan(("expand:0:way:east", "attack:2"))


@pytest.mark.parametrize("form", [Plan, SetPlan])
def test_each_step_of_the_menu_reads_back_from_its_label(form):
    view = Match(["a1", "a2"], ["b0", "a3"], ["c0"]).view(1)
    steps = [c for c in RULESET.choices(view, form, "steps", {}) if c.value != "otherwise"]
    assert len(steps) >= 7
    for choice in steps:
        line = plain(f"Take A3 from Borea, {choice.label} · {choice.detail}", ROSTER)
        assert choice.value in RULESET.read_prose(view, line, menus.empires(ROSTER))


def test_a_typed_plan_in_doubt_is_refused_with_its_reading():
    with pytest.raises(Refusal, match=r"Nothing was done.*“nroth”.*fill north"):
        prose("fill nroth")
    with pytest.raises(Refusal, match="found no plan"):
        prose("hello")


@pytest.mark.parametrize(
    ("post", "kind"),
    [
        ("ally with Borea", "alliance"),
        ("Ally Borea", "alliance"),
        ("I propose an alliance with Borea!", "alliance"),
        ("Nice map. Let's ally with Borea 🤝", "alliance"),
        ("offer Borea an alliance", "alliance"),
        ("I offer Borea a truce", "non-aggression"),
        ("peace with Borea", "non-aggression"),
        ("make peace with Borea", "non-aggression"),
        ("non-aggression pact with Borea", "non-aggression"),
        ("NAP with Borea please", "non-aggression"),
    ],
)
def test_an_offer_of_a_pact_is_read_and_always_asked_about(post, kind):
    found = read(post)
    assert (found.action, found.doubt, found.verb) == (Propose(2, kind), "", "Offer")


@pytest.mark.parametrize(
    "post",
    [
        "should I ally with Borea?",
        "never ally with Borea",
        "you should ally with Borea",
        "my alliance with Borea is strong",
        "no peace with Borea",
        "I might ally with Borea tomorrow",
        "> ally with Borea\nlol",
        "peace out",
    ],
)
def test_talk_of_a_pact_offers_none(post):
    assert read(post) is None
