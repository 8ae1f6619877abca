"""The rules of League: the game's own clauses (C), and our rulings on what they leave open (R)."""

from rulesets.kernel.ruleset import Clause
from rulesets.league.rulings import RULINGS
from rulesets.shared import clash, table_battles

_RULES = {
    "C1": (
        "The league",
        "It suits about five players who can each play a game a week, or let the dice fight.",
    ),
    "C2": (
        "The map",
        "Five players share 60 territories. Each is marked with a faction and a keyword.",
    ),
    "C3": (
        "Unlocking",
        "You may field a figure only while you hold a territory with its faction and keyword.",
    ),
    "C4": (
        "Aliases",
        "Illithid counts as Mindflayer; Ettin and Cyclops as Giant; Hydra as Beast; Animate and "
        "Warforged as Construct; Cleric and Paladin as Divine; Fighter, War, Ranger, Rogue and "
        "Warlord as Martial; Warlock and Wizard as Arcane.",
    ),
    "C5": (
        "Capitals",
        "Everybody rolls, and capitals are chosen from the highest roll down. Ties roll again.",
    ),
    "C6": (
        "First land",
        "You then take four free territories beside your capital. If there are too few, take ones "
        "that join on.",
    ),
    "C7": ("Three attacks", "An empire has three attacks a day."),
    "C8": (
        "Secret orders",
        "You rank your targets in secret. Two more may stand by, in case one is skipped.",
    ),
    "C9": ("Two defences", "No empire is attacked more than twice in a day."),
    "C10": ("Contests are extra", "Defending unclaimed land is not one of those two."),
    "C11": (
        "The first list",
        "When several would contest a territory, the first to hand in a warband does.",
    ),
    "C12": ("Unclaimed land", "It is fought for with 100 points, and at a table for 30 minutes."),
    "C13": (
        "Rival claims",
        "Those who attack the same unclaimed territory fight a knockout for it. Of three, the two "
        "lowest rolls meet first.",
    ),
    "C14": (
        "Empire points",
        "Each territory yields 50 empire points (EP) a day, and every empire has at least 250.",
    ),
    "C15": (
        "Prices",
        "A common costs its card points in EP, an uncommon half as much again, and a rare or "
        "unique double.",
    ),
    "C16": ("Homes", "To field a unique you must hold its home."),
    "C17": ("Size", "Only card points count towards the size of a warband."),
    "C18": ("The budget", "All of a day's warbands together cannot cost more EP than you have."),
    "C19": (
        "Several armies",
        "A figure cannot be in two places, so fighting far apart takes more than one army.",
    ),
    "C20": (
        "Rares",
        "An empire has one of each rare, for as long as it holds land that unlocks it.",
    ),
    "C21": (
        "Uniques",
        "There is one of each unique in the game, and it serves whoever holds its home.",
    ),
    "C22": ("One warband each", "A rare or unique serves in a single warband each day."),
    "C23": (
        "Stations",
        "Once an army is placed, it attacks and defends only around that territory. Every day "
        "starts afresh.",
    ),
    "C24": (
        "Who is unique",
        "The organiser decides which very strong figures are unique, in the catalogue.",
    ),
    "C25": (
        "The attacker sets the size",
        "The defender brings that many points or fewer. At a table you have 10 minutes to adjust, "
        "so keep standing armies.",
    ),
    "C26": ("The map roll", "The defender has an extra die in the roll to pick the battle map."),
    "C27": (
        "Defending the capital",
        "In defence of your capital, your rares and uncommons cost only their card points in EP.",
    ),
    "C28": (
        "Hundreds",
        "Sizes go in steps of 100, in the arena format. The 75% rule is waived at 100 and 500.",
    ),
    "C29": ("Winning a battle", "The higher score wins, and the defender wins a tie."),
    "C30": (
        "Links",
        "Each territory needs an unbroken link to your capital. A sea links all of its shores.",
    ),
    "C31": (
        "Cut off",
        "Land that is not linked again by the end of the next day becomes unclaimed.",
    ),
    "C32": (
        "Alliances",
        "An alliance lasts one day, is made before attacks are final, and needs a shared border or "
        "sea.",
    ),
    "C33": ("Shared plans", "Allies may show each other their attacks."),
    "C34": ("Gifts", "Allies may give each other EP while they order their attacks."),
    "C35": (
        "Betrayal",
        "If you attack an ally, it may defend the first such battle with only half your size.",
    ),
    "C36": (
        "Vassals",
        "Lose a battle for your capital and you become the winner's vassal. Your own vassals go "
        "free.",
    ),
    "C37": ("A vassal's duty", "A vassal may not attack its lord, or ally with anybody else."),
    "C38": ("Outgrowing a lord", "A vassal with more territories than its lord can go free."),
    "C39": ("Release", "A lord may spend all three attacks to free a vassal."),
    "C40": (
        "Tribute",
        "A vassal pays its lord 10 EP a day for each territory, but always keeps 250.",
    ),
    "C41": (
        "The prize",
        "The new lord also takes one territory that touches its empire. The vassal keeps its "
        "capital.",
    ),
    "C42": (
        "The end",
        "The game ends when all the others are vassals, or when time is up and the most "
        "territories win.",
    ),
}
CLAUSES = [
    *(Clause(number, title, text) for number, (title, text) in (_RULES | RULINGS).items()),
    *clash.CLAUSES,
    *table_battles.CLAUSES,
]
