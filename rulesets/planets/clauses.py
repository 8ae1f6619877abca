"""The rules of Planets: the game's own clauses (C), and our rulings on what they leave open (R)."""

from rulesets.kernel.ruleset import Clause

_RULES = {
    "C1": (
        "Gets",
        "The end of your number buys regions: {% for digits, regions in options.digit_runs "
        "%}{regions or 'none'} for {digits}{'.' if loop.last else ','} {% endfor %}Dubs buy "
        "{dubs}, trips {trips}, a pali {pali_regions} and quads {quads}.",
    ),
    "C2": (
        "Big landings",
        "Trips and palis are not held to {beachhead|count('region')} when they invade.",
    ),
    "C3": (
        "Other planets",
        "You take land next to your own. To reach another planet, build a teleporter and land a "
        "beacon there. From then on your troops travel freely.",
    ),
    "C4": (
        "The post",
        "Every roll is posted with your empire{'' if options.brief else ', player, home planet, "
        "race'} and active bonuses.",
    ),
    "C5": (
        "Capitals",
        "The region that you start in is your capital for the whole game. Before your first roll "
        "you may move it, though not closer than {capital_gap|count('step')} to another. {% if "
        "options.map == 'world' %}The map is the Earth, where a dashed line joins neighbours "
        "across water. Name your start when you join: if it has no room, you get the nearest that "
        "has.{% else %}A planet has {options.planet_size} regions, and is home to "
        "{players_per_planet|count('player')} at most.{% endif %}",
    ),
    "C6": (
        "Capital bonus",
        "While you hold your capital, a roll of {options.low_digits} adds {[capital_bonus, "
        "max_capital_bonus]|min|count('region')} to your next roll.",
    ),
    "C7": (
        "A lost capital",
        "Without your capital you have no capital bonus, and a last digit under {without_capital} "
        "buys nothing, in attack or in defence.",
    ),
    "C8": (
        "A captured capital",
        "Each other capital that you hold adds {capital_bonus} to your capital bonus. It never "
        "goes above {max_capital_bonus}.",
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
    "C15": (
        "Beachheads",
        "The roll that brings you to a planet takes {beachhead|count('region')} there at most.",
    ),
    "C16": (
        "Landing sites",
        "A fleet may not land on an enemy capital, nor beside one except in extreme cases.",
    ),
    "C17": ("Bold landings", "Trips or better lift the limits on a landing."),
    "C18": (
        "Teleporters",
        "The game's first teleporter needs {first_teleporter}+, and later ones "
        "{later_teleporter}+. It stands at your capital. A failed roll is spent.",
    ),
    "C19": ("Fleets", "A fleet without warships needs {fleet}+. A failed roll is spent."),
    "C20": (
        "Beacons",
        "A home beacon needs {home_beacon}+ and stands at your capital. A fleet's beacon stands "
        "where it lands, which is never an enemy capital.",
    ),
    "C21": ("Access", "To use another's beacon, get their permission or capture it."),
    "C22": (
        "Orbital defence",
        "A prepared orbital defence ({orbital_defence}+ to build) stops a fleet. So does an "
        "unprepared one that rolls {unprepared_defence}+.",
    ),
    "C23": (
        "Warships",
        "A fleet with warships needs {warships}+ and destroys an orbital defence. Only a defence "
        "on high alert ({high_alert}+) stops it.",
    ),
    "R1": (
        "The number",
        "A roll is 8 random digits from the bot's dice. A pali is the last {pali} digits reading "
        "the same both ways, like {options.pali_example}.",
    ),
    "R2": (
        "One get at a time",
        "Only the best counts: quads, trips, pali, dubs, then the last digit. 0 is low, 00 is "
        "dubs, and five or more alike are quads. Any get passes any test such as "
        "{first_teleporter}+. Trips or better means trips, a pali or quads.",
    ),
    "R3": (
        "Banking the bonus",
        "A plain {options.low_digits} rolled to expand, attack or defend earns the capital bonus. "
        "Your next such roll spends it, and may earn it again. It never helps a build, fleet or "
        "donation.",
    ),
    "R4": (
        "Losing and retaking",
        "There is no bonus without your own capital, whatever others you hold. Without it gets "
        "still count, an orbital defence needs {[orbital_defence, without_capital]|max}+, and you "
        "cannot build a teleporter or home beacon. Retaking it restores all this. Teleporters and "
        "beacons go with their region, and work for the captor.",
    ),
    "R5": (
        "One roll a day",
        "You give one order and then roll, and both are final. The number is public at once, "
        "{'but the order is secret until the close' if orders == 'secret' else 'and so is the "
        "order'}. If you miss a day, {'nothing' if absent == 'none' else 'a defence or your "
        "standing order'} is rolled for you. {% if not options.began_before(2) %}A defence rolled "
        "so takes no free land. {% endif %}A pass rolls nothing.",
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
        "initiative order until their points run out, and no region changes hands twice in a day. "
        "Points go to the regions that you named, then to those nearest them (or the enemy "
        "capital){% if spill %}, then to free land{% endif %}. They never hit an empire that you "
        "did not name. What is left of a defence retakes your losses of the last close{% if spill "
        "%}, then spills{% endif %}.",
    ),
    "R8": (
        "How a donation is used",
        "Any roll can be given across a pact, without bonuses. It joins the recipient's order, or "
        "defends if that order has no troops. It counts only on planets where the donor has land, "
        "or a teleporter and a beacon. It does not widen a beachhead.",
    ),
    "R9": (
        "Building",
        "Until a teleporter stands at dawn, every builder needs {first_teleporter}+. You may "
        "build one only if you hold none. Whatever you build works from the next day.",
    ),
    "R10": (
        "Landing",
        "One roll launches the fleet and fights on the ground. You choose warships beforehand. "
        "The fleet passes orbit, the beacon lands, the site's owner blocks, and any point left "
        "takes the site. If you are blocked or have no teleporter, the beacon stays: later "
        "attacks through it skip orbit, but take {beachhead|count('region')} until you hold land "
        "there.",
    ),
    "R11": (
        "In orbit",
        "Building an orbital defence gives a standing one on {orbital_defence}+, and high alert "
        "too on {high_alert}+. High alert stops one fleet of any kind"
        "{% if alert_days %}, or ends after "
        "{alert_days|count(options.period_name)}{% endif %}"
        ".{% if orbit_battle %} A standing defence that sights warships goes on high alert on a "
        "free {high_alert}+ roll. Warships that destroy it land only their beacon that day."
        "{% endif %}"
        " With no defence, the site's owner gets a free "
        "{unprepared_defence}+ roll against a fleet without warships. A defence covers its "
        "planet, lets its owner's allies by, and falls with its owner's last region there. No get "
        "skips it.",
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
        "traitor needs a teleporter, skips orbit, and can be blocked. It takes "
        "{beachhead|count('region')}, or spends its whole roll on trips or better, as C17 says. "
        "It loses access to each of its victim's beacons that it fails to capture. Attacking ends "
        "a pact, at no cost.",
    ),
    "R14": (
        "After landing",
        "Land that you hold can always expand and defend, with or without a beacon. If you lose "
        "all of it on a planet, you need a beacon to return.",
    ),
    "R15": (
        "Race and planet bonuses",
        "{% if options.race_list %}You pick a race when you join, or are given one: {% for race "
        "in options.race_list %}{race.name} {race.gift}{'.' if loop.last else ';'} {% endfor %}"
        "{% else %}Your race is whatever you call it. {% endif %}Each planet other than home that "
        "you hold whole adds {planet_bonus} when you expand, attack or defend. On the Earth or a "
        "map of your own, {% if continents == 'bonus' %}a continent held whole adds 1 for each "
        "{continent_size|count('region')} in it, and at least 1{% if map_bonuses %}, unless the "
        "map's file gives its bonus{% endif %}{% elif continents == 'planets' %}"
        "the continents are the planets, and no border joins two{% else %}continents count for "
        "nothing{% endif %}. A game master may give or remove named bonuses, in public.",
    ),
    "R16": (
        "The end",
        "With no regions you are out. The last empire wins, or the one with most regions after "
        "the last day; most capitals breaks a tie. {% if options.joins_close == 0 %}Nobody "
        "joins after the start.{% else %}Newcomers may join while there is room{% if "
        "options.joins_close %}, through day {options.joins_close}{% endif %}.{% if not "
        "options.began_before(2) %} They start with as many regions as the middle empire, though "
        "never in the lead, and with a teleporter if most have one. Whoever has lost an empire "
        "starts again with only a capital.{% endif %}{% endif %}",
    ),
    "R17": (
        "Plans",
        "A roll for regions may carry a plan. It blocks first unless it is devoted, and then its "
        "points go down the steps until they run out. A step that is out of reach is passed over. "
        "A direction is the free land that lies that way from your capital. An empire blocks only "
        "the points that reach it, and is attacked only if some do or it is the first step. "
        "“Otherwise” counts only if nothing before it is in reach at dawn. “Defend if attacked” "
        "retakes your losses first, on a day when you are attacked. A standing plan never attacks "
        "a pact partner.",
    ),
}
CLAUSES = [Clause(number, title, text) for number, (title, text) in _RULES.items()]
