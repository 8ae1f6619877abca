"""The rules in our own words: the source's clauses (C), and our rulings where it is silent (R)."""

from rulesets.kernel.ruleset import Clause
from rulesets.shared import clash, table_battles

CLAUSES = (
    Clause(
        "C1",
        "The starting army",
        "You start with {options.starting_army.values()|sum|count('mini')}: {% for value, number "
        "in options.starting_army.items() %}{number} of {value}{' points' if loop.first else "
        "''}{'.' if loop.last else ', '}{% endfor %}",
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
        "You hold a territory while a mini of yours worth {garrison} points or more stands in it.",
    ),
    Clause(
        "C6",
        "Income",
        "Each territory that you hold at dawn pays {income} points. What you do not spend stays "
        "in your bank.",
    ),
    Clause(
        "C7",
        "Building",
        "Points and days: stronghold {stronghold_cost} and {stronghold_days}, watch tower "
        "{watch_tower_cost} and {watch_tower_days}, boat {boat_cost} and {boat_days}, road "
        "{road_cost} and {road_days}, siege weapon {siege_weapon_cost} and {siege_weapon_days}, "
        "earthworks {earthworks_cost} and {earthworks_days}, a mini its value and {mini_days}. A "
        "wall section has {stronghold_wall} points in a stronghold, {watch_tower_wall} in a tower "
        "and {earthworks_wall} in earthworks. A siege weapon's hit does {siege_damage}.",
    ),
    Clause("C8", "Marching", "Off the roads, a mini crosses {march_steps|count('border')} a day."),
    Clause("C9", "Roads", "Along roads, a mini crosses up to {road_steps|count('border')} a day."),
    Clause(
        "C10",
        "Boats",
        "A boat carries minis between two ports joined by a sea lane, however far apart. They "
        "start and end the day in port.",
    ),
    Clause(
        "C11",
        "Room aboard",
        "A boat has room for {boat_room|count('medium mini')}. A large one takes the room of "
        "{large_room}, and a small one half.",
    ),
    Clause("C12", "Kills", "Killing a mini earns {kill_pct}% of its value in victory points (VP)."),
    Clause(
        "C13",
        "Conceding",
        "A side that retreats loses the battle, and the winner earns {retreat_vp} VP for each "
        "mini that gets away.",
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
        "have {income} points on day 1.",
    ),
    Clause(
        "R2",
        "Minis",
        "Minis never split or merge. One built under {medium_from} points is small, under "
        "{large_from} medium and otherwise large. In a table game you may set another size on day "
        "1 or when you build it; huge takes the room of {huge_room}. Its real figure cannot cost "
        "more than it is worth, and cannot change once it has fought.",
    ),
    Clause(
        "R3",
        "Fog",
        "Control, finished forts and roads, revealed minis, and the way by which an attacker "
        "entered a battlefield are public. Other minis, banks, projects, boats and siege weapons "
        "are secret until the game ends, unless the weapons meet a fort.{% if fog == 'full' %} "
        "The fog is full: you see control only in and next to your own land, though everybody's "
        "count of territories is public.{% endif %}",
    ),
    Clause(
        "R4",
        "Empty land",
        "A territory that you leave is nobody's, even with a stronghold, and passing through "
        "takes nothing. Small minis do not add up to a garrison, but one promoted to {garrison} "
        "is one. You are warned before you leave.",
    ),
    Clause(
        "R5",
        "Moving together",
        "A road crosses one border and anybody may use it. A move is {march_steps|count('step')}, "
        "or wholly on roads. All moves go a step at a time, and whoever meets an enemy stops.",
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
        "Each VP adds a point to a mini's value at the next close.{% if promotion == 'stats' %} "
        "You name the stat that it goes on, and the mini's sheet records it: hit points, power, "
        "or at a table any of its own. With dice, a point of power takes {power_price} VP, and "
        "all else counts as hit points.{% else %} (Where promotion is by stats, a point of power "
        "takes {power_price} VP.){% endif %} What you have not assigned by then is shared evenly "
        "among that battle's survivors, with the remainder to the dearest. With no survivor it is "
        "lost.",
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
        "A new mini is worth {smallest_mini} to {largest_mini} points, in steps of {value_step}. "
        "Minis and siege "
        "weapons are built {'only at a stronghold' if recruit == 'stronghold' else 'anywhere in "
        "your land'}.",
    ),
    Clause(
        "R14",
        "Boats and siege weapons",
        "A boat sails one lane a day, and empty only to a port that you hold. There are no "
        "battles at sea. A siege weapon moves with minis, takes the room of {siege_room} aboard, "
        "hits only forts and holds no land. An enemy alone with either captures it.",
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
        "On a table a stronghold has {stronghold_sections|count('wall section')}, a tower "
        "{watch_tower_sections} and earthworks {earthworks_sections}. With dice only the best "
        "fort counts. Forts are mended after each battle. A tower tells its holder how many enemy "
        "points are in each neighbouring territory.",
    ),
    Clause(
        "R17",
        "The map",
        "There are {territories_each or '8 to 10'} territories a side. About one in "
        "{territories_per_port} is a port, with up to {lanes_per_port|count('lane')}, and more "
        "where an island needs them. Homes are {home_gap|count('step')} apart where the map "
        "allows. They are {'dealt' if homes == 'dealt' else 'asked for in secret and granted by "
        "initiative'}.",
    ),
    Clause(
        "R18",
        "On a table",
        "This game is fought {'on a table' if battles == 'table' else 'with dice'}. In a table "
        "game the day waits for its battles.{% if auto_ratio %} The dice still fight any with "
        "odds of {auto_ratio} to 1 or more.{% endif %} A report names the winner and the dead: "
        "the loser's other minis retreated and the winner's held. A side that forfeits retreats "
        "unhurt.{% if lists == 'free' %} Every 100 points of minis, income or prices stand for "
        "{options.free_sizes[0]} on the table. Armies are rounded to your sizes, and shrink in "
        "proportion if one would pass the largest. The dice ignore roles.{% endif %}",
    ),
    Clause(
        "R19",
        "Tactics",
        "With dice, a mini's hit points are its value and its power is {mini_power}. Unless you "
        "set other tactics, your cheapest minis stand in front, and you retreat the way you came "
        "once you are the weaker side and under {retreat_below}% of your strength.",
    ),
    Clause(
        "R20",
        "Quick orders",
        "Spreading out leaves a garrison and shares the other minis among unclaimed neighbours. "
        "Reinforcements cross your own land: each dawn they are given the next day's march, which "
        "you may take back. They stop at a battle.",
    ),
    Clause(
        "R21",
        "Newcomers",
        "One may join {'at any time' if last_day_to_join is none else 'up to day ' ~ "
        "last_day_to_join}, with the starting army and a stronghold: on the land that a game "
        "master has granted, or else on the free territory that is farthest from everybody.",
    ),
    *clash.CLAUSES,
    *table_battles.CLAUSES,
)
