"""The rules in our own words: the source's clauses (C), and our rulings where it is silent (R)."""

from rulesets.kernel.ruleset import Clause
from rulesets.shared import clash, table_battles

CLAUSES = (
    Clause(
        "C1",
        "The starting army",
        "You start with 39 minis: one of 750 points, three of 500, five of 300, ten of 200 and "
        "twenty of 100.",
    ),
    Clause(
        "C2",
        "Points, not figures",
        "A mini on the map is only its points. You need no figure for it until it fights on a "
        "table.",
    ),
    Clause(
        "C3",
        "Hidden minis",
        "A mini is secret until its first battle. From then on everybody can see its sheet and "
        "follow it on the map.",
    ),
    Clause("C4", "Home", "You start in one territory, which has a stronghold."),
    Clause(
        "C5",
        "Control",
        "You hold a territory while a mini of yours worth 100 points or more stands in it.",
    ),
    Clause(
        "C6",
        "Income",
        "Each territory that you hold at dawn pays 100 points. What you do not spend stays in "
        "your bank.",
    ),
    Clause(
        "C7",
        "Building",
        "Points and days: stronghold 2000 and 10, watch tower 1000 and 6, boat 750 and 5, road "
        "500 and 4, siege weapon 400 and 3, earthworks 200 and 2, a mini its value and 1. A wall "
        "section has 60 points in a stronghold, 40 in a tower and 20 in earthworks. A siege "
        "weapon's hit does 20.",
    ),
    Clause("C8", "Marching", "Off the roads, a mini crosses one border a day."),
    Clause("C9", "Roads", "Along roads, a mini crosses up to four borders a day."),
    Clause(
        "C10",
        "Boats",
        "A boat carries minis between two ports joined by a sea lane, however far apart. They "
        "start and end the day in port.",
    ),
    Clause(
        "C11",
        "Room aboard",
        "A boat has room for 10 medium minis. A large one takes the room of two, and a small one "
        "half.",
    ),
    Clause("C12", "Kills", "Killing a mini earns a tenth of its value in victory points (VP)."),
    Clause(
        "C13",
        "Conceding",
        "A side that retreats loses the battle, and the winner earns 10 VP for each mini that "
        "gets away.",
    ),
    Clause(
        "C14",
        "Retreats",
        "Beaten minis fall back to a friendly neighbour. With none, they must fight whoever is "
        "where they go.",
    ),
    Clause(
        "C15",
        "Promotion",
        "When the day's battles are over, winners and losers alike spend their VP on their "
        "survivors.",
    ),
    Clause(
        "C16",
        "No saving",
        "VP cannot be kept for later, and go only to minis that were in the battle.",
    ),
    Clause("C17", "Healing", "Every survivor starts its next battle unhurt."),
    Clause(
        "R1",
        "The order of a day",
        "Orders are secret and happen together. At the close come promotions, payment, movement, "
        "battles, retreats and their battles, and control; then finished works and income. You "
        "have 100 points on day 1.",
    ),
    Clause(
        "R2",
        "Minis",
        "Minis never split or merge. One built under 200 points is small, under 500 medium and "
        "otherwise large. In a table game you may set another size on day 1 or when you build it; "
        "huge takes the room of four. Its real figure cannot cost more than it is worth, and "
        "cannot change once it has fought.",
    ),
    Clause(
        "R3",
        "Fog",
        "Control, finished forts and roads, revealed minis, and the way by which an attacker "
        "entered a battlefield are public. Other minis, banks, projects, boats and siege weapons "
        "are secret until the game ends, unless the weapons meet a fort. With full fog you see "
        "control only in and next to your own land, though everybody's count of territories is "
        "public.",
    ),
    Clause(
        "R4",
        "Empty land",
        "A territory that you leave is nobody's, even with a stronghold, and passing through "
        "takes nothing. Small minis do not add up to a garrison, but one promoted to 100 is one. "
        "You are warned before you leave.",
    ),
    Clause(
        "R5",
        "Moving together",
        "A road crosses one border and anybody may use it. A move is one step, or wholly on "
        "roads. All moves go a step at a time, and whoever meets an enemy stops.",
    ),
    Clause(
        "R6",
        "Head on",
        "When two forces cross one border towards each other, the one with more points pushes on "
        "and the battle is where the other started. Initiative breaks a tie.",
    ),
    Clause(
        "R7",
        "Who defends",
        "The side that held the territory at dawn defends, or else the first to arrive, or else "
        "the first in initiative. Several newcomers fight in pairs, and the last of them meets "
        "the defender. Nobody can refuse battle, and there are no alliances.",
    ),
    Clause(
        "R8",
        "Leaving the field",
        "Minis that a retreating side leaves behind count as killed. In a draw the attacker "
        "retreats. A mini gives VP for its death or its retreat, never both.",
    ),
    Clause(
        "R9",
        "Where the beaten go",
        "After all battles, each beaten force moves as one: to a friendly territory, or else an "
        "empty one, or else the weakest enemy's. With no friendly neighbour it may leave by sea, "
        "if its boats there can carry it. It dies if it has no way out, loses the battle that it "
        "ran into, or is beaten again after it has all retreated once.",
    ),
    Clause(
        "R10",
        "Counting kills",
        "VP for a kill are rounded down for each mini, from its present value, and both sides "
        "earn them. Forts give none.",
    ),
    Clause(
        "R11",
        "Spending VP",
        "Each VP adds a point to a mini's value at the next close. What you have not assigned by "
        "then is shared evenly among that battle's survivors, with the remainder to the dearest. "
        "With no survivor it is lost.",
    ),
    Clause(
        "R12",
        "Projects",
        "You pay in full at the close, and must hold the site: both ends of a road, a port for a "
        "boat. A territory takes one fort of each kind. Work stops while the site is empty, and "
        "is lost with no refund if an enemy holds it. Finished works serve whoever has them.",
    ),
    Clause(
        "R13",
        "Recruiting",
        "A new mini is worth 50 to 750 points, in tens. Minis and siege weapons are built only at "
        "a stronghold, unless the game is set otherwise.",
    ),
    Clause(
        "R14",
        "Boats and siege weapons",
        "A boat sails one lane a day, and empty only to a port that you hold. There are no "
        "battles at sea. A siege weapon moves with minis, takes the room of two aboard, hits only "
        "forts and holds no land. An enemy alone with either captures it.",
    ),
    Clause(
        "R15",
        "Winning",
        "A side with no minis is out. The last side wins, or after the last day the one with most "
        "territories, and then the dearest army.",
    ),
    Clause(
        "R16",
        "Forts",
        "On a table a stronghold has 8 wall sections, a tower 4 and earthworks 1. With dice only "
        "the best fort counts. Forts are mended after each battle. A tower tells its holder how "
        "many enemy points are in each neighbouring territory.",
    ),
    Clause(
        "R17",
        "The map",
        "There are 8 to 10 territories a side. About a quarter are ports with up to two lanes "
        "each, and more where an island needs them. Homes are 4 steps apart where the map allows. "
        "They are dealt, or asked for in secret and granted by initiative.",
    ),
    Clause(
        "R18",
        "On a table",
        "In a table game the day waits for its battles. The dice still fight any with odds of 5 "
        "to 1 or more. A report names the winner and the dead: the loser's other minis retreated "
        "and the winner's held. A side that forfeits retreats unhurt.",
    ),
    Clause(
        "R19",
        "Tactics",
        "With dice, a mini's hit points are its value and its power is 100. Unless you set other "
        "tactics, your cheapest minis stand in front, and you retreat the way you came once you "
        "are the weaker side and under 40% of your strength.",
    ),
    Clause(
        "R20",
        "Quick orders",
        "Spreading out leaves a garrison and shares the other minis among unclaimed neighbours. "
        "Reinforcements cross your own land: each dawn they are given the next day's march, which "
        "you may take back. They stop at a battle.",
    ),
    *clash.CLAUSES,
    *table_battles.CLAUSES,
)
