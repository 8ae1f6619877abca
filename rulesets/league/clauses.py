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
        "Five players share {5 * territories_each} territories. Each is marked with a faction and "
        "a keyword.",
    ),
    "C3": (
        "Unlocking",
        "You may field a figure only while you hold a territory with its {'faction and ' if "
        "unlock == 'pair' else ''}keyword.",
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
        "You then take {first_land|count('free territory', 'free territories')} beside your "
        "capital. If there are too few, take ones that join on.",
    ),
    "C7": ("Attacks", "An empire has {attacks|count('attack')} a day."),
    "C8": (
        "Secret orders",
        "You rank your targets in secret.{% if alternates %} Up to {alternates} more may stand "
        "by, in case one is skipped.{% endif %}",
    ),
    "C9": ("Defences", "No empire is attacked more than {defences|times} in a day."),
    "C10": ("Contests are extra", "Defending unclaimed land does not count towards that."),
    "C11": (
        "The first list",
        "When several would contest a territory, the first to hand in a warband does.",
    ),
    "C12": (
        "Unclaimed land",
        "It is fought for with {neutral_size} points, and at a table for {unclaimed_minutes} "
        "minutes.",
    ),
    "C13": (
        "Rival claims",
        "Those who attack the same unclaimed territory fight a knockout for it. Of three, the two "
        "lowest rolls meet first.",
    ),
    "C14": (
        "Empire points",
        "Each territory yields {income} empire points (EP) a day, and every empire has at least "
        "{least_income}.",
    ),
    "C15": (
        "Prices",
        "A common costs its card points in EP, an uncommon {uncommon_price}% of them, a rare "
        "{rare_price}% and a unique {unique_price}%.",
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
        "The defender brings that many points or fewer. At a table you have "
        "{adjust_minutes|count('minute')} to adjust, so keep standing armies.",
    ),
    "C26": (
        "The map roll",
        "The defender has {map_dice|count('die', 'dice')} to the attacker's one in the roll to "
        "pick the battle map.",
    ),
    "C27": (
        "Defending the capital",
        "In defence of your capital, your rares and uncommons cost only their card points in EP.",
    ),
    "C28": (
        "Steps",
        "Sizes go in steps of {size_step} up to {largest_size}, in the arena format. The "
        "{max_figure_pct}% rule is waived at {[small_waiver, large_waiver]|select|list or 'no "
        "size'}.",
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
        "If you attack an ally, it may defend the first such battle with only {betrayal_pct}% of "
        "your size.",
    ),
    "C36": (
        "Vassals",
        "Lose a battle for your capital and you become the winner's vassal. Your own vassals go "
        "free.",
    ),
    "C37": ("A vassal's duty", "A vassal may not attack its lord, or ally with anybody else."),
    "C38": ("Outgrowing a lord", "A vassal with more territories than its lord can go free."),
    "C39": ("Release", "A lord may spend all of a day's attacks to free a vassal."),
    "C40": (
        "Tribute",
        "A vassal pays its lord {tribute} EP a day for each territory, but always keeps "
        "{least_income}.",
    ),
    "C41": (
        "The prize",
        "The new lord also takes {prizes|count('territory', 'territories')} beside its empire. "
        "The vassal keeps its capital.",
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
        "This game is fought {'on a table' if battles == 'table' else 'with dice'}. With dice, a "
        "day has one deadline. At a table, orders are due in its first "
        "{order_sevenths|count('seventh')}, and it closes once its time is up and its battles are "
        "settled. Time limits at the table are printed, not enforced.",
    ),
    "R2": (
        "The draft",
        "A d{order_die_sides} sets the order. "
        "After the capitals{% if capital_gap > 1 %}, which may not touch,{% "
        "endif %} come {first_land|count('round')} of one pick, there and back. You pick beside "
        "your capital while you can, then beside your land, then the nearest free territory, "
        "which cannot be cut off until it has been linked. The homes of uniques are barred. A "
        "ranked list picks for you, and the computer picks for whoever is done or late."
        "{% if options.last_pick_pay %} Among four or more, the last to choose a capital gets "
        "{options.last_pick_pay} EP more a day for the first "
        "{last_pick_days|count(options.period_name)}."
        "{% endif %}",
    ),
    "R3": (
        "Which attacks go ahead",
        "All first choices are taken, then all second choices, and so on. Within a rank the "
        "larger size goes first, then initiative. An attack is skipped, at no cost, if you have "
        "{attacks} already, its empire has been attacked {defences|times}, another attacker has "
        "that empire's territory, or you cannot pay.",
    ),
    "R4": (
        "Reach",
        "A target must share a border or a sea with land that you held at dawn. All results apply "
        "together at the close, so territories can be swapped.",
    ),
    "R5": (
        "Contests",
        "Anybody but a lone attacker's allies, lord and vassals may defend unclaimed land, from "
        "any distance, for the EP of {neutral_size} points. If they win it stays unclaimed. With "
        "dice you volunteer in advance, for the first territory that needs you, and at a table "
        "within {contest_hours|count('hour')}. With no volunteer the attacker {% if neutral == "
        "'levy' %}meets {neutral_size} points of levies{% else %}walks in{% endif %}.",
    ),
    "R6": (
        "Brackets",
        "Rival claimants are seeded by d{order_die_sides}. "
        "The top seeds get the byes and win ties. One attack "
        "and one payment cover the whole bracket, and nobody contests its winner.",
    ),
    "R7": (
        "Paying for armies",
        "{% if armies_paid == 'each_battle' %}You pay for your warband in every battle, attack or "
        "defence, and no army stays stationed.{% else %}You pay for an army once. It is stationed "
        "where it first attacks from or defends, and any part of it may fight again, fully "
        "healed, there or across a land border. Figures that you add are paid for and join it. A "
        "warband draws on one stationed army at most.{% endif %}",
    ),
    "R8": (
        "What is left to defend",
        "Attacks are paid first. You defend with stationed armies in reach and unspent EP, and "
        "fielding nobody loses. Your capital is served first. Your chosen army is trimmed from its "
        "end to fit; without one, a strong one is built.",
    ),
    "R9": (
        "Sizes",
        "A warband's size is its card points rounded up to {size_step}. An attacker or contester "
        "needs at least {smallest_attack}. You pay for the figures, not the size. EP never carry "
        "over, and the fallen return.",
    ),
    "R10": ("Rounding", "Prices are rounded up, figure by figure."),
    "R11": (
        "The capital's discount",
        "Uniques get no discount. Figures hired with the discount fight nowhere else that day.",
    ),
    "R12": (
        "Unlocks",
        "One territory must match {'both a faction and ' if unlock == 'pair' else ''}a keyword of "
        "the figure. A unique needs only its home. Factions mix freely, and everybody can field "
        "the Levy, of {levy_cost} points.",
    ),
    "R13": (
        "When a pact counts",
        "{% if alliances == 'before_orders' %}Orders open only once the allies are declared. {% "
        "endif %}Accepted in the first {alliance_window}% of the time for orders, it covers "
        "today; later, tomorrow, if you still touch at dawn. It is public, binds two empires "
        "only, and cannot be ended on its day. A gift {% if gift_floor %}must leave you "
        "{gift_floor} EP, and {% else %}may be all your EP, but {% endif %}cannot be passed on or "
        "taken back.",
    ),
    "R14": (
        "Betrayal hurts the victim",
        "The victim's limit is exactly {betrayal_pct}% of the size, in the first attack that goes "
        "ahead. If both betray, both are held to that. Gifts stand.",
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
        "minimum of {least_income}.",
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
        "The largest figure",
        "We take it to mean that no figure may be more than {max_figure_pct}% of the battle's "
        "size. Arena scoring is left to the table.",
    ),
    "R23": (
        "Picking the map",
        "The attacker rolls a d{map_die_sides} and the defender the best of {map_dice}; "
        "ties roll again. In a "
        "bracket each rolls one. Under Clash the winner's figures gain {ground_power} power. "
        "Levies do not roll.",
    ),
    "R24": (
        "Under Clash",
        "A figure's hit points are its card points. Its power is {levy_power} for the Levy, "
        "{common_power} for a common, {uncommon_power} for an uncommon, {rare_power} for a rare "
        "and {unique_power} for a unique. A capital fights as a fort of {capital_fort} points.{% "
        "if grace %} It cannot be attacked in the first "
        "{grace|count(options.period_name)}.{% endif %}",
    ),
    "R25": (
        "The close",
        "In order: battles, land changing hands, new vassals, prizes, releases, links, freedom, "
        "victory, and the new day's points and pacts.",
    ),
    "R26": (
        "Newcomers",
        "One may join {'at any time' if last_day_to_join is none else 'up to day ' ~ "
        "last_day_to_join}, on the land that a game master has granted, or else on as much free "
        "land as the draft gave. Its capital is safe on its first day.",
    ),
}

CLAUSES = [
    *(Clause(number, title, text) for number, (title, text) in (_RULES | _RULINGS).items()),
    *clash.CLAUSES,
    *table_battles.CLAUSES,
]
