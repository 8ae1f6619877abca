"""The rules of League: the game's own clauses (C), and our rulings on what they leave open (R)."""

from rulesets.kernel.ruleset import Clause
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
_RULINGS = {
    "R1": (
        "The day",
        "With dice, a day has one deadline. At a table it lasts a week, with orders due in its "
        "first two sevenths, and closes once its time is up and its battles are settled. Time "
        "limits at the table are printed, not enforced.",
    ),
    "R2": (
        "The draft",
        "A d20 sets the order. After the capitals come four rounds of one pick, there and back. "
        "You pick beside your capital while you can, then beside your land, then the nearest free "
        "territory, which cannot be cut off until it has been linked. The homes of uniques are "
        "barred. A ranked list picks for you, and the computer picks for whoever is done or late.",
    ),
    "R3": (
        "Which attacks go ahead",
        "All first choices are taken, then all second choices, and so on to the fifth. Within a "
        "rank the larger size goes first, then initiative. An attack is skipped, at no cost, if "
        "you have three already, its empire has been attacked twice, another attacker has that "
        "empire's territory, or you cannot pay.",
    ),
    "R4": (
        "Reach",
        "A target must share a border or a sea with land that you held at dawn. All results apply "
        "together at the close, so territories can be swapped.",
    ),
    "R5": (
        "Contests",
        "Anybody but a lone attacker's allies, lord and vassals may defend unclaimed land, from "
        "any distance, for the EP of 100 points. If they win it stays unclaimed. With dice you "
        "volunteer in advance, for the first territory that needs you. With no volunteer the "
        "attacker meets 100 points of levies, or at a table walks in.",
    ),
    "R6": (
        "Brackets",
        "Rival claimants are seeded by d20. The top seeds get the byes and win ties. One attack "
        "and one payment cover the whole bracket, and nobody contests its winner.",
    ),
    "R7": (
        "Armies fight again",
        "You pay for an army once. It is stationed where it first attacks from or defends, and any "
        "part of it may fight again, fully healed, there or across a land border. Figures that you "
        "add are paid for and join it. A warband draws on one stationed army at most.",
    ),
    "R8": (
        "What is left to defend",
        "Attacks are paid first. You defend with stationed armies in reach and unspent EP, and "
        "fielding nobody loses. Your capital is served first. Your chosen army is trimmed from its "
        "end to fit; without one, a strong one is built.",
    ),
    "R9": (
        "Sizes",
        "A warband's size is its card points rounded up to 100. An attacker or contester needs at "
        "least 50. You pay for the figures, not the size. EP never carry over, and the fallen "
        "return.",
    ),
    "R10": ("Rounding", "The price of an uncommon is rounded up, figure by figure."),
    "R11": (
        "The capital's discount",
        "Uniques get no discount. Figures hired with the discount fight nowhere else that day.",
    ),
    "R12": (
        "Unlocks",
        "One territory must match both a faction and a keyword of the figure. A unique needs only "
        "its home. Factions mix freely, and everybody can field the Levy.",
    ),
    "R13": (
        "When a pact counts",
        "Accepted in the first half of the time for orders, it covers today; later, tomorrow, if "
        "you still touch at dawn. It is public, binds two empires only, and cannot be ended on its "
        "day. A gift must leave you 250 EP, and cannot be passed on or taken back.",
    ),
    "R14": (
        "Betrayal hurts the victim",
        "The victim's limit is exactly half the size, in the first attack that goes ahead. If both "
        "betray, both are halved. Gifts stand.",
    ),
    "R15": (
        "Which prize",
        "It is taken once, from the new vassal, across a border or a sea, and is never a capital. "
        "Rank your wishes in the attack, or get the one with most borders on your land. Nobody is "
        "ever eliminated.",
    ),
    "R16": (
        "Vassals that conquer",
        "Whoever wins a capital battle becomes the lord, even a vassal, and even of another's "
        "vassal. Tribute and duty go to the direct lord alone. A lord may attack its vassal, "
        "except at the capital, and may ally with it.",
    ),
    "R17": (
        "Capitals that fall together",
        "You gain no vassal on a day when your own capital falls.",
    ),
    "R18": (
        "Freedom",
        "It takes strictly more territories, at any close after the one that made you a vassal. It "
        "is automatic unless you choose to stay loyal. A release takes effect at the close.",
    ),
    "R19": (
        "Counting tribute",
        "It is counted on the vassal's own territories, and added to the lord's pool after the "
        "minimum of 250.",
    ),
    "R20": (
        "Cut-off land",
        "It is marked at one close and lost at the next, and meanwhile works as usual. A sea "
        "cannot be blocked, and does not link to another sea.",
    ),
    "R21": (
        "Winning",
        "You win at once as the only free empire. After the last day the most territories win, "
        "vassal or not; ties go to the free, then to the most vassals, and are otherwise shared.",
    ),
    "R22": (
        "The 75% rule",
        "We take it to mean that no figure may be more than 75% of the battle's size. Arena "
        "scoring is left to the table.",
    ),
    "R23": (
        "Picking the map",
        "The attacker rolls a d20 and the defender the better of two; ties roll again. In a "
        "bracket each rolls one. Under Clash the winner's figures gain 10 power. Levies do not "
        "roll.",
    ),
    "R24": (
        "Capitals under Clash",
        "A capital fights as a fort of 40 points. With dice, it cannot be attacked in the first "
        "three days.",
    ),
    "R25": (
        "The close",
        "In order: battles, land changing hands, new vassals, prizes, releases, links, freedom, "
        "victory, and the new day's points and pacts.",
    ),
}

CLAUSES = [
    *(Clause(number, title, text) for number, (title, text) in (_RULES | _RULINGS).items()),
    *clash.CLAUSES,
    *table_battles.CLAUSES,
]
