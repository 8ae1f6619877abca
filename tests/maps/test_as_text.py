from maps import as_text
from rulesets.kernel.board import Board, Place
from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.kernel.text import plain
from tests.support.pictures import roster

BOARD = Board(
    {
        "a": Place("a", "Ash", ("b", "s"), group="North"),
        "b": Place("b", "Birch", ("a",), group="North"),
        "c": Place("c", "Cedar", ()),
        "s": Place("s", "The Sound", ("a",), "sea"),
    }
)
SCENE = MapScene(
    "Day 4",
    {
        "a": Area(1, badges=(Badge("capital", seat=1), Badge("gun", "3", 2))),
        "b": Area(1, hatch=2, note="Fey", emblem="tree", changed=True),
    },
    [(1, "2, vassal"), (2, "out")],
    (Line("a", "b", "attack", 1), Line("b", "c", "plan", 1), Line("a", "c", "road")),
    {"North": (Badge("orbit", seat=2),)},
    {"capital": "Capital", "gun": "AA gun", "tree": "Wild", "orbit": "Orbital defence"},
)


def read(around=None):
    return [plain(line, roster(2)) for line in as_text.write(SCENE, BOARD, around)]


def test_the_text_map_says_all_that_the_picture_shows():
    assert read() == [
        "Day 4",
        "Changed hands: Birch (Aurelia)",
        "Attacks: Ash to Birch (Aurelia)",
        "Planned: Birch to Cedar (Aurelia)",
        "",
        "Aurelia · 2 places · vassal",
        "North: Ash (capital, AA gun 3 of Björn), Birch (Wild Fey, also claimed by Björn)",
        "",
        "Björn · 0 places · out",
        "",
        "Unclaimed · 1 place",
        "Cedar",
        "",
        "Roads: Ash to Cedar",
        "North: orbital defence of Björn",
    ]


def test_a_close_up_in_words_is_a_place_and_those_that_it_borders():
    assert read("a") == [
        "Day 4",
        "Ash: Aurelia, capital, AA gun 3 of Björn",
        "",
        "It borders 2 places",
        "Birch: Aurelia, Wild Fey, also claimed by Björn, changed hands",
        "The Sound: sea",
        "Attacks: Ash to Birch (Aurelia)",
        "Roads: Ash to Cedar",
    ]
