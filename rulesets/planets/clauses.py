"""The rules of Planets: the game's own clauses (C), and our rulings on what they leave open (R)."""

from rulesets.kernel.ruleset import Clause

_RULES = {
    "C1": (
        "Gets",
        "The end of your number buys regions: none for 0 to 2, one for 3 to 5, two for 6 to 8 and "
        "three for 9. Dubs buy 4, trips or a pali 6, and quads 9.",
    ),
    "C2": ("Big landings", "Trips and palis are not held to one region when they invade."),
    "C3": (
        "Other planets",
        "You take land next to your own. To reach another planet, build a teleporter and land a "
        "beacon there. From then on your troops travel freely.",
    ),
    "C4": (
        "The post",
        "Every roll is posted with your empire, player, home planet, race and active bonuses.",
    ),
    "C5": ("Capitals", "The region that you start in is your capital for the whole game."),
    "C6": (
        "Capital bonus",
        "While you hold your capital, a roll of 0, 1 or 2 adds a region to your next roll.",
    ),
    "C7": (
        "A lost capital",
        "Without your capital you have no capital bonus, and a 3 or 4 buys nothing, in attack or "
        "in defence.",
    ),
    "C8": (
        "A captured capital",
        "Holding another's capital doubles your capital bonus to 2. It never goes higher.",
    ),
    "C9": (
        "Defence first",
        "Your roll blocks attacks on you before it takes land, unless you devote it to offence.",
    ),
    "C10": (
        "Pacts",
        "You may agree alliances and non-aggression pacts. Neither stops anybody from attacking.",
    ),
    "C11": (
        "Donations",
        "You may give your roll to an ally, who spends it and keeps all the land that it takes.",
    ),
    "C12": (
        "Sending help",
        "To help on another planet you need a teleporter and the use of a beacon there: on the "
        "enemy's planet for an attack, on your ally's for a defence.",
    ),
    "C13": (
        "Beacon first",
        "You may place a beacon, at home or abroad, before you have a teleporter. An ally who has "
        "one can use it.",
    ),
    "C14": (
        "Treachery",
        "Whoever may use the beacon at your capital can attack the capital through it, and take "
        "both. If that first try fails, the traitor loses access and must send a fleet.",
    ),
    "C15": ("Beachheads", "The roll that brings you to a planet takes one region there at most."),
    "C16": (
        "Landing sites",
        "A fleet may not land on an enemy capital, nor beside one except in extreme cases.",
    ),
    "C17": ("Bold landings", "Trips or better lift the limits on a landing."),
    "C18": (
        "Teleporters",
        "The game's first teleporter needs 8+, and later ones 7+. It stands at your capital. A "
        "failed roll is spent.",
    ),
    "C19": ("Fleets", "A fleet without warships needs 5+. A failed roll is spent."),
    "C20": (
        "Beacons",
        "A home beacon needs 4+ and stands at your capital. A fleet's beacon stands where it "
        "lands, which is never an enemy capital.",
    ),
    "C21": ("Access", "To use another's beacon, get their permission or capture it."),
    "C22": (
        "Orbital defence",
        "A prepared orbital defence (4+ to build) stops a fleet. So does an unprepared one that "
        "rolls 7+.",
    ),
    "C23": (
        "Warships",
        "A fleet with warships needs 8+ and destroys an orbital defence. Only high alert (8+ to "
        "build) stops it.",
    ),
    "R1": (
        "The number",
        "A roll is 8 random digits from the bot's dice. A pali is the last 4 digits reading the "
        "same both ways, like 4774; the pali option makes that 3 or 5.",
    ),
    "R2": (
        "One get at a time",
        "Only the best counts: quads, trips, pali, dubs, then the last digit. 0 is low, 00 is "
        "dubs, and five or more alike are quads. Any get passes any test such as 8+. Trips or "
        "better means trips, a pali or quads.",
    ),
    "R3": (
        "Banking the bonus",
        "A plain 0, 1 or 2 rolled to expand, attack or defend earns the capital bonus. Your next "
        "such roll spends it, and may earn it again. It never helps a build, fleet or donation.",
    ),
    "R4": (
        "Losing and retaking",
        "The bonus is 1 with your own capital, 2 with yours and any other, and 0 without your "
        "own. Without it gets still count, 4+ becomes 5+, and you cannot build a teleporter or "
        "home beacon. Retaking it restores all this. Teleporters and beacons go with their "
        "region, and work for the captor.",
    ),
    "R5": (
        "One roll a day",
        "You give one order and then roll, and both are final. The number is public at once, and "
        "so is the order unless orders are secret. If you miss a day, a defence or your standing "
        "order is rolled for you, unless absent is none. A pass rolls nothing.",
    ),
    "R6": (
        "Blocking",
        "Each region that a roll buys is a point, and one point cancels one. Two empires that "
        "attack each other cancel first, unless both are devoted. Then, in initiative order, each "
        "undevoted roll blocks its attackers, largest first. Builds, fleets and donations do not "
        "defend their roller.",
    ),
    "R7": (
        "Taking land",
        "An attack needs a border or a beacon at dawn. Empires take one adjacent region each in "
        "initiative order until their points run out, and no region changes hands twice in a "
        "day. Points go to the regions that you named, then to those nearest them (or the enemy "
        "capital), then to free land unless spill is off. They never hit an empire that you did "
        "not name. What is left of a defence retakes your losses of the last close, then spills.",
    ),
    "R8": (
        "How a donation is used",
        "Any roll can be given across a pact, without bonuses. It joins the recipient's order, or "
        "defends if that order has no troops. It counts only on planets where the donor has land, "
        "or a teleporter and a beacon. It does not widen a beachhead.",
    ),
    "R9": (
        "Building",
        "Until a teleporter stands at dawn, every builder needs 8+. You may build one only if you "
        "hold none. Whatever you build works from the next day.",
    ),
    "R10": (
        "Landing",
        "One roll launches the fleet and fights on the ground. You choose warships beforehand. "
        "The fleet passes orbit, the beacon lands, the site's owner blocks, and any point left "
        "takes the site. If you are blocked or have no teleporter, the beacon stays: later "
        "attacks through it skip orbit, but take one region until you hold land there.",
    ),
    "R11": (
        "In orbit",
        "Building an orbital defence gives a standing one on 4+, and high alert too on 8+. High "
        "alert stops one fleet of any kind, or ends after 3 days. With no defence, the site's "
        "owner gets a free 7+ roll against a fleet without warships. A defence covers its planet, "
        "lets its owner's allies by, and falls with its owner's last region there. No get skips "
        "it.",
    ),
    "R12": (
        "The bold site",
        "On trips or better a fleet spends its whole roll, and lands at its bold site if it named "
        "one. That may be beside a capital, but never on one. Where a planet has no other site, "
        "any fleet may land beside a capital.",
    ),
    "R13": (
        "Betrayal",
        "Access is given beacon by beacon, and shutting one takes effect at the next dawn. A "
        "traitor needs a teleporter, skips orbit, takes one region and can be blocked. It loses "
        "access to each of its victim's beacons that it fails to capture. Attacking ends a pact, "
        "at no cost.",
    ),
    "R14": (
        "After landing",
        "Land that you hold can always expand and defend, with or without a beacon. If you lose "
        "all of it on a planet, you need a beacon to return.",
    ),
    "R15": (
        "Race and planet bonuses",
        "Your race is whatever you call it. Each planet other than home that you hold whole adds "
        "1 when you expand, attack or defend. A game master may give or remove named bonuses, in "
        "public.",
    ),
    "R16": (
        "The end",
        "With no regions you are out. The last empire wins, or the one with most regions after "
        "the last day; most capitals breaks a tie. Newcomers may join through day 5.",
    ),
}
CLAUSES = [Clause(number, title, text) for number, (title, text) in _RULES.items()]
