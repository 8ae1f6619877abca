"""The rules of Fealty: the game's own clauses (C), and our rulings on what they leave open (R)."""

from rulesets.kernel.ruleset import Clause

_RULES = {
    "C1": ("The aim", "Stay alive, grow rich and come to rule others, in any setting you like."),
    "C2": ("The world", "The hexes never end. Every empire begins close to another."),
    "C3": (
        "The map",
        "A tile wears the colour of whoever holds it, or of nature. A black line runs around the "
        "tiles that one player holds directly.",
    ),
    "C4": (
        "Your first tile",
        "You begin with a single tile and its town. A tile beside yours can be won over, "
        "conquered or laid waste.",
    ),
    "C5": (
        "What empires do",
        "They gather, manufacture, fortify, raise forces and scout, bargain, and go to war.",
    ),
    "C6": (
        "Getting on",
        "You advance by land of your own, of your vassals and of your allies, by your level of "
        "command, and by your rank in any statistic.",
    ),
    "C7": (
        "Alignments",
        "White is peaceful, Grey neutral and Black warlike; these are independent. Red, Green and "
        "Blue are the primaries. Nature has no alignment, and is drawn in pastels.",
    ),
    "C8": (
        "Sharing a colour",
        "There are only three primaries, so realms that owe each other nothing may wear the same.",
    ),
    "C9": (
        "White",
        "Everybody starts White, and may stay so. White has walls, but no weapons, attacks or "
        "alliances.",
    ),
    "C10": (
        "Leaving White",
        "White alone may take a primary colour without an oath. Black alone may attack White.",
    ),
    "C11": (
        "Grey",
        "Grey has neither lords nor vassals, and never fights Grey. To take a primary colour it "
        "swears to a player of that colour. Black asks no oath of it.",
    ),
    "C12": (
        "Black",
        "Anybody may turn Black, and nobody turns back. Black fights every colour, its own too, "
        "and changes lords freely among its own.",
    ),
    "C13": ("Primaries", "Red, Green and Blue leave a lord or an ally only by converting."),
    "C14": (
        "Fighting and converting",
        "Grey and the primaries fight every colour but White and their own. Grey and Black are "
        "free to join. A primary costs fealty, unless you come from White. Nobody becomes White.",
    ),
    "C15": (
        "Defection",
        "You may convert as the table allows. If your land touches the primary that you are "
        "joining, you owe fealty for each owner that you touch, unless you give those tiles up.",
    ),
    "C16": (
        "Touching",
        "Two empires of one colour may share a border only when fealty links them, however "
        "indirectly.",
    ),
    "C17": (
        "The price of fealty",
        "{tithe_pct|share|capitalize} of your gold at once, and {tithe_pct|share} of all that you "
        "gain in each round. A lord may refuse your oath, which stops the conversion.",
    ),
    "C18": (
        "Surrender",
        "You may yield when called on to. It costs {ransom_pct|share} of your gold, and then "
        "fealty as usual.",
    ),
    "C19": ("Obedience", "A vassal is expected to march and to pay when told, but can say no."),
    "C20": (
        "Forced to Grey",
        "A lord may turn a vassal Grey. It loses every bond, and pays a new fee to come back.",
    ),
    "C21": ("Leaving first", "A vassal who defects in time takes its own vassals along."),
    "C22": ("Reassignment", "A lord may put one direct vassal under another."),
    "C23": ("Orders", "A lord may send orders to one vassal or to all of them."),
    "C24": (
        "Destruction",
        "An empire with no land that yields is finished. Its player may join again, from nothing.",
    ),
    "C25": ("Level", "Your level is the number of generations of vassals under you."),
    "C26": (
        "Who takes an oath",
        "An oath goes to the highest player above a tile who has not delegated oaths.",
    ),
    "C27": (
        "When a lord converts",
        "All below are told to do the same. If the lord turns Black, they turn Grey instead.",
    ),
    "R1": (
        "Newcomers",
        "You may join at any time, and are placed at once: on dry land that touches nobody, "
        "{spawn} to {spawn + spawn_spread} hexes from the nearest town, or further if there is no "
        "room. For {newcomer_rounds|count('round')} you give no gold, and nobody attacks you "
        "while you are White.",
    ),
    "R2": (
        "Winning",
        "The best score after the last round wins: {options.scoring}.{options.reward_list} Most "
        "tiles breaks a tie. Honours go to the best score of each colour and among the vassals, "
        "and to the first in each ranking. Gold and armies are ranked without their amounts.",
    ),
    "R3": (
        "When you convert",
        "{% if options.at_once %}At once, or as soon as your oath is accepted. Attacks go by the "
        "colours at the close, so you can dodge one.{% else %}At the close, after the fighting, "
        "which goes by the colours of the dawn.{% endif %} You may convert by choice {% if "
        "cooldown %}once in {cooldown|count('round')}, but Black is always open{% else %}as often "
        "as you like{% endif %}.",
    ),
    "R4": (
        "Finding a lord",
        "If you touch nobody of a colour, any player of it will do; unless you name one, the "
        "nearest is asked. If nobody wears it, you found it for {tithe_pct|share} of your gold.",
    ),
    "R5": (
        "The touching rule",
        "It binds the primaries only, and also those who come from White. A realm is everybody "
        "linked by fealty. You cannot take a tile that touches another realm of your colour; "
        "initiative settles a race. With no lord, you may swear within your colour. A border left "
        "by a broken bond may stay, but not grow.",
    ),
    "R6": (
        "Several lords",
        "You swear to each player who takes oaths for the owners that you touch, "
        "{options.most_lords} at most. All must accept, and each gets {tithe_pct|share} of the "
        "same sum. Fealty never runs in a circle.",
    ),
    "R7": (
        "Offers",
        "An oath climbs by each player's oldest bond. Oaths, calls to surrender and levies lapse "
        "after {offer_rounds|count('close')}, or when a party converts, and cost nothing until "
        "accepted. Whoever is refused may ask again next round.",
    ),
    "R8": (
        "Tithes",
        "They are paid on income, tithes, fees, loot and gifts, before upkeep, rounded down. The "
        "fee for an oath is on your gold at dawn, and is taken before you spend any.",
    ),
    "R9": (
        "Defecting and expelling",
        "At one close, the defection comes first. A lord needs no reason to expel a direct vassal, "
        "whose own vassals keep their colour and go free.",
    ),
    "R10": (
        "Following",
        "You follow your oldest lord into a new colour, free and with your bonds, unless you have "
        "chosen to stay, are converting yourself, or would break the touching rule. Staying cuts "
        "the bond. Grey ends all bonds, and a lord who turns Black leaves you no choice.",
    ),
    "R11": (
        "Black lords",
        "Black is a colour, with no one ruler. Its oaths are optional, cost the usual tithes, and "
        "may be renounced or replaced at any close. Lord and vassal may fight. An expelled "
        "vassal stays Black.",
    ),
    "R12": (
        "Calls to surrender",
        "A primary or Black may call on a neighbour that it may fight; Black yields only to Black. "
        "The loser takes the victor's colour and leaves its old lords, and attacks between the two "
        "are called off. Silence is a refusal.",
    ),
    "R13": ("White under attack", "White defends with its ground, walls, castles and towns alone."),
    "R14": (
        "Annex, take or raze",
        "Anybody may buy a tile from nature. Anybody but White may take or raze one by force. "
        "Nature never attacks.",
    ),
    "R15": (
        "Alliances",
        "Allies cannot attack each other, share what their scouts learn, and count each other's "
        "land as diplomatic. Grey and Black may give notice, which takes effect after that round's "
        "fighting. Any conversion ends an alliance.",
    ),
    "R16": (
        "Command",
        "Orders are private messages, and a levy has a button to pay it; neither is enforced. "
        "Reassigning is free and needs no consent. A tile counts once for each player above it.",
    ),
    "R17": (
        "The fallen",
        "You fall when you have no tile, or only razed ones. The last to beat you gets your gold, "
        "and your oldest lord your vassals. You may abandon any tile but the last that yields, "
        "and your land need not be in one piece.",
    ),
    "R18": (
        "Reading the map",
        "It shows all held land and {aircraft_range} hexes around. Black is drawn in charcoal, "
        "each primary has a pattern, and each holding a name. Empty stretches between far lands "
        "are left out.",
    ),
    "R19": (
        "The close",
        "In order: fees are set aside, surrenders, abandoning, fighting, annexing, building, "
        "conversions and oaths, expulsions, reassignments, gifts, income and tithes, upkeep, and "
        "destruction.",
    ),
    "R20": (
        "Gold and building",
        "You start with {starting_gold} gold and have {actions|count('action')} a round. Plains "
        "yield {plains_yield}, hills {hills_yield} and water {water_yield}, and occur as "
        "{plains_share} to {hills_share} to {water_share}. Annexing costs {annex_price}, plus "
        "{annex_step} for each tile you hold. Prices: {options.price_list}. You may have "
        "{max_factories|count('factory', 'factories')}: a second costs double, and so on. Each "
        "town needs {tiles_per_town|count('tile')} before the next. Scouts cost {scout_price} and "
        "report at the close. Armies, walls, traps and scouts take no action.",
    ),
    "R21": (
        "Battle",
        "You win if your armies × {battle_dice}d6 beat the defence × {battle_dice}d6. A tile "
        "defends with {tile_defence}, its buildings and an even share of the armies that stayed "
        "home; a lord who is not attacked lends {lord_aid|share} of its own, at no risk. Nature "
        "defends with {nature_defence}, plus 1 for every {nature_step|count('tile')} you hold. "
        "The loser loses {loser_loss|share} of those engaged, the winner {winner_loss|share} of "
        "the weaker side. A capture destroys walls. Razing destroys everything, and loots {loot} "
        "gold.",
    ),
}
CLAUSES = [Clause(id, title, text) for id, (title, text) in _RULES.items()]
