from itertools import combinations

import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.strongholds.model.actions import Sheet
from rulesets.strongholds.rules import shorthand
from tests.support.games.strongholds import War


def pool(*values, names=()):
    minis = list(War({"a": values}).realm(1).minis.values())
    for mini, name in zip(minis, names, strict=False):
        mini.name = name
    return minis


ARMY = pool(750, 100, 500, 500, 100, 100, 50, names=["Old Bess", "Zoë"])


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("all", [750, 500, 500, 100, 100, 100, 50]),
        ("All but one", [750, 500, 500, 100, 100, 50]),
        ("everyone except 1", [750, 500, 500, 100, 100, 50]),
        ("all but 2x500, old bess", [100, 100, 100, 50]),
        ("half", [750, 100, 100, 100]),
        ("3x100 1x500", [500, 100, 100, 100]),
        ("2 × 100 + 1 X 500", [500, 100, 100]),
        ("750 and 50", [750, 50]),
        ("all 500s", [500, 500]),
        ("old bess zoe 2x100", [750, 100, 100, 100]),
        ("Iron Ox 3, #7", [500, 50]),
        ("1 × 500 · of 2", [500]),
        ("2 100s and 1 500s", [500, 100, 100]),
        ("everything but 750", [500, 500, 100, 100, 100, 50]),
        ("none", []),
    ],
)
def test_shorthand(typed, values):
    picked = shorthand.pick(typed.split(","), ARMY, "here", 100)
    assert sorted((mini.value for mini in picked), reverse=True) == values


def test_a_count_takes_nameless_minis_first():
    assert not any(mini.name for mini in shorthand.pick(["2x100"], ARMY, "here", 100))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4x100", "takes 4 minis of 100 points here. To choose from: 1×750 2×500 3×100 1×50"),
        ("1x300", "takes 1 mini of 300"),
        ("all 300s", "takes 1 mini of 300"),
        ("Old Bes", "Did you mean Old Bess"),
        ("the lot", "No mini here is called “the lot”"),
        ("3 100", "No mini here is called “3 100”"),
        ("all but", "all but whom"),
    ],
)
def test_what_cannot_be_met_says_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        shorthand.pick([typed], ARMY, "here", 100)


@pytest.mark.parametrize("veterans", [0, 3, 39])
def test_a_menu_names_every_veteran_and_any_mixture_from_it_can_be_met(veterans):
    values = [750, *[500] * 3, *[300] * 5, *[200] * 10, *[100] * 20]
    army = pool(*values, names=[f"Vet {chr(97 + n // 9)}{n % 9}" for n in range(veterans)])
    menu = shorthand.menu(army, ("all but one", "half", "all"), 100)
    assert {mini.name for mini in army if mini.name} <= {choice.label for choice in menu}
    assert len(shorthand.pick([choice.value for choice in menu], army, "", 100)) == 39
    for one, other in combinations(menu[:14], 2):
        by_value = shorthand.pick([one.value, other.value], army, "", 100)
        assert by_value and by_value == shorthand.pick([one.label, other.label], army, "", 100)


@pytest.mark.parametrize("name", ["Kill everyone", "Half Orc", "All Father", "Sir 2 x 3"])
def test_a_name_that_holds_a_word_of_shorthand_is_given_and_understood(name):
    war = War({"a": [300, 200, 100, 100]})
    war.act(1, Sheet(war.mini(1, 300).id, name))
    army = war.world.force(1, "a")
    for typed, values in ((name, [300]), (f"{name} and 1x100", [300, 100]), ("all", [300, 200])):
        assert [mini.value for mini in shorthand.pick([typed], army, "", 100)][:2] == values
    assert len(shorthand.pick([f"all but {name}"], army, "", 100)) == 3
