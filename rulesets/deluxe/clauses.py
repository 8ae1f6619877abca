"""The rules in words: the source's clauses (C), our rulings (R) and the classic game (A)."""

from rulesets.kernel.ruleset import Clause

_RULES = {
    "C1": (
        "Land",
        "A capital yields {capital_ipc} IPC a turn, and any other territory {territory_ipc}.",
    ),
    "C2": (
        "The start",
        "You begin with {starting_ipc} IPC and {options.starting_force}.{% if map == 'small' %} "
        "The map is the small one.{% endif %}",
    ),
    "C3": (
        "The empty world",
        "Once the auctions end, each territory that is not a capital {% if garrison %}gets a "
        "garrison of {garrison} infantry, hostile to all{% else %}lies empty{% endif %}.",
    ),
    "C4": (
        "The auction for capitals",
        "Everyone rolls a die, and the highest has to open at {least_bid} or more. Bids go round "
        "until one stands. Its maker pays and picks a capital, and those who are left go again.",
    ),
    "C5": ("Capitals", "Your capital may be any territory, and your first units stand in it."),
    "C6": ("Turn order", "Turn order is sold in the same way, and then never changes."),
    "C7": (
        "Bidding",
        "Each auction has its own rolls. An opening bid may be more than {least_bid}, and you may "
        "bid again after passing. Only the winner pays, to the bank. Whoever is left at the end "
        "pays {least_bid}.",
    ),
    "C8": (
        "The classic game",
        "From the first turn on, the classic rules A1 to A12 apply.",
    ),
    "C9": (
        "Garrisons",
        "A garrison belongs to nobody and stays where it is. It defends like any infantry, and "
        "must be destroyed before its territory can be taken.",
    ),
    "C10": (
        "Winning",
        "You win if your turn begins with {capitals_to_win or 'more than half'} of the capitals "
        "yours.",
    ),
    "C11": (
        "A lost capital",
        "Whoever takes your capital gets all your cash. You play on, but neither buy nor collect "
        "until you have it back.",
    ),
    "C12": (
        "Deals",
        "Promise what you like: nothing binds you. Two players never share a territory.",
    ),
    "C13": (
        "Two armies",
        "{'Each of the two players leads' if two_armies else 'Two players may lead'} two armies{'' "
        "if two_armies else ' each'}, from two capitals. Your armies share no territory, and one "
        "may attack the other, even its capital.",
    ),
    "R1": (
        "The order of bids",
        "Bidding runs from the highest roll down, and ties roll again. "
        "A raise is {bid_step} or more. "
        "An auction ends when all but the highest bidder pass in a row. If you cannot afford to "
        "raise, the bot passes for you.",
    ),
    "R2": (
        "Enough to pay",
        "A bid for a capital must leave you {least_bid} IPC for the turn order. There you may bid "
        "it all.",
    ),
    "R3": (
        "Secret maximums",
        "{% if auction == 'open' %}You bid openly in turn, or leave a maximum. {% endif %}With a "
        "secret maximum, the bot raises by 1 for you up to that sum, in one auction after another "
        "until you change it. The turn order needs a maximum of its own. List capitals in advance "
        "and you get the first that is free; otherwise you are asked when you win. Each wait is "
        "{bidding_wait}% of a period. Silence keeps your maximum, or passes, or opens at "
        "{least_bid}, and gets you a random mainland capital.",
    ),
    "R4": (
        "Where capitals go",
        "A capital stands on land, at least {capital_gap|count('step')} overland from the others "
        "while such land remains. You are warned of an island, and of a capital next door.",
    ),
    "R5": (
        "Cash",
        "Your first turn is paid from what the auctions left. Income arrives as a turn ends."
        "{% if late_pick_ipc %} Those who pick their capitals fifth and sixth collect "
        "{late_pick_ipc} IPC more for the first {late_pick_rounds|count('round')}.{% endif %}",
    ),
    "R6": (
        "Neutral land",
        "No territory is closed, and none costs a fee. A garrison stops a blitz, not aircraft, and "
        "never returns. If aircraft alone kill it, the land lies empty and unowned. The bot rolls "
        "for garrisons. Seas start empty.",
    ),
    "R7": (
        "Captured capitals",
        "A capital is worth {capital_ipc}, and counts toward victory, for whoever holds it. Cash "
        "changes hands only when it is taken from its founder, and nobody frees it for you. "
        "Another's capital does not restore your income; retaking your own pays that same turn. "
        "You can win without your own. With no land and no units, you are skipped.",
    ),
    "R8": (
        "The majority",
        "You need {% if capitals_to_win %}{capitals_to_win} capitals{% else %}2 capitals of 2 or "
        "3, 3 of 4 or 5, or 4 of 6{% endif %}, counted only as your turn begins. If the game has a "
        "length, the last round is decided by capitals and then income.",
    ),
    "R9": (
        "No sharing",
        "Nor do players share a sea zone, a carrier or a transport, and cash cannot be given. A "
        "canal is open only to whoever held its land when their turn began.",
    ),
    "R10": (
        "Two armies each",
        "Each army has its own cash, bids, technologies and turn. You win when a turn of either "
        "begins with {capitals_to_win or 3} of the 4 capitals between them. Taking your other "
        "capital moves its cash and cripples that army, as ever.",
    ),
    "R11": (
        "The edition",
        "The rules are those of the classic second edition: ten units, and as many of each as you "
        "can pay for. Research {'can be' if tech else 'is'} turned off. Your first factory builds "
        "without limit for you.",
    ),
    "R12": (
        "Casualty orders",
        "No battle waits for its defender. Your secret order, which can differ by place, says "
        "which units fall first and when your submarines withdraw. Usually the cheapest go first, "
        "loaded transports last, and an attacker keeps one land unit to the end.",
    ),
    "R13": (
        "Taking orders back",
        "Purchases, moves and placements can be taken back until a die is rolled, and until "
        "then rivals do not see them. You may buy "
        "until your first battle, but not with that turn's plunder.",
    ),
    "R14": (
        "Running out of time",
        "A turn lasts one period, or with a closing time as long as G1 says. "
        "If it runs out, or you end it early, your attacks are fought to "
        "the end or to their stop rules, aircraft land at the nearest place, purchases go to your "
        "capital, and you collect.",
    ),
    "A1": (
        "A turn",
        "Research, buy, attack, fight, move, place, collect. Combat runs in this order: AA fire on "
        "the way in, rockets, raids, sea battles, landings, land battles.",
    ),
    "A2": (
        "Battle",
        "A die has {die_sides} sides. Each unit rolls one and hits at or under its value. "
        "Defenders that are hit still fire. "
        "After any round the attacker may pull everything back to one place that attackers came "
        "from; a defender cannot. Only infantry or armour can capture, and the territory's AA gun "
        "and factory come with it.",
    ),
    "A3": (
        "Movement",
        "Land units and ships stop where they meet an enemy, and do not move again after a battle. "
        "Infantry or armour that moves 2 may blitz: it takes an undefended territory and drives "
        "on. AA guns move only after combat, and a territory holds one.",
    ),
    "A4": (
        "Aircraft",
        "Each border crossed costs 1, a coast too. Aircraft land where you have held since your "
        "turn began; fighters also on carriers. You cannot send one where it could not land "
        "afterwards, though a carrier may meet it in a sea that you hope to win. One that has "
        "nowhere to land is lost.",
    ),
    "A5": (
        "AA fire",
        "A gun rolls once at each aircraft that attacks it or flies over it to an attack. A "
        "{aa_hits_on}{' or less' if aa_hits_on > 1 else ''} destroys the aircraft before it fires. "
        "Guns hold their fire after combat.",
    ),
    "A6": (
        "Transports and landings",
        "A transport takes {transport_hold} infantry; armour counts as {armour_load}, and an AA "
        "gun as {aa_load}. Cargo never fights at sea, and sinks with the ship. Unloading ends the "
        "voyage; in combat it is on one coast, once the sea is clear. If there was no sea battle, "
        "each battleship there fires once at {battleship_attack}, and its victims fire back. "
        "Nobody retreats from a landing. If no troops get through, aircraft sent with them turn "
        "back. After a landing, the rest of the cargo may follow on the same coast, unless its "
        "transport fought.",
    ),
    "A7": (
        "Submarines",
        "Attacking submarines fire first in every round, and what they sink does not reply. They "
        "never hit aircraft. After a round, attacking submarines may withdraw the way the attack "
        "came, and defending ones to another neighbouring sea that is free of enemies.",
    ),
    "A8": (
        "Carriers",
        "A carrier takes {carrier_deck|count('fighter')}, which fly on their own range and defend "
        "at {fighter_defence}. If it sinks, defending fighters need another carrier or an island "
        "of yours in that sea, or are lost.",
    ),
    "A9": (
        "Bombing raids",
        "Bombers may raid a factory instead of fighting. Each one that the AA gun misses rolls a "
        "die, and the owner loses that many IPC to the bank, down to 0.",
    ),
    "A10": (
        "Buying and placing",
        "Units appear at factories held since your turn began. Any but your first builds as many a "
        "turn as its territory is worth. A new factory needs land held since your turn began. "
        "Ships appear in a neighbouring sea that is free of enemies, and new fighters on land. You "
        "cannot buy what could not be placed, and what is not placed is lost.",
    ),
    "A11": (
        "Research",
        "A die costs {research_cost} IPC, and each {breakthrough}{' or more' if breakthrough < "
        "die_sides else ''} gives a random technology that you lack, at once. "
        "Jets: fighters defend at "
        "{options.tech_figures.jets}. Rockets: one AA gun a turn costs the owner of a factory "
        "within {rocket_range|count('step')} {rocket_dice|count('die', 'dice')} of IPC. Super "
        "submarines attack at {options.tech_figures.super_subs}. Long range: aircraft fly "
        "{long_range} further. Industry: units cost {industry_discount} less, but at least 1. "
        "Heavy bombers attack and raid with {heavy_bomber_dice} dice.",
    ),
    "A12": (
        "Units",
        "Cost, attack, defence, move. Infantry {infantry_cost}, {infantry_attack}, "
        "{infantry_defence}, {infantry_move}. Armour {armour_cost}, {armour_attack}, "
        "{armour_defence}, {armour_move}. Fighter {fighter_cost}, {fighter_attack}, "
        "{fighter_defence}, {fighter_move}. Bomber {bomber_cost}, {bomber_attack}, "
        "{bomber_defence}, {bomber_move}. Transport {transport_cost}, {transport_attack}, "
        "{transport_defence}, {transport_move}. Submarine {submarine_cost}, {submarine_attack}, "
        "{submarine_defence}, {submarine_move}. Carrier {carrier_cost}, {carrier_attack}, "
        "{carrier_defence}, {carrier_move}. Battleship {battleship_cost}, {battleship_attack}, "
        "{battleship_defence}, {battleship_move}. An AA gun costs {aa_cost} and moves {aa_move}, "
        "and a factory costs {factory_cost}. One hit destroys any unit.",
    ),
}
CLAUSES = tuple(Clause(number, *words) for number, words in _RULES.items())
