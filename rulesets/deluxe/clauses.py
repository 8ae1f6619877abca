"""The rules in words: the source's clauses (C), our rulings (R) and the classic game (A)."""

from rulesets.kernel.ruleset import Clause

_RULES = {
    "C1": ("Land", "A capital yields 10 IPC a turn, and any other territory 3."),
    "C2": (
        "The start",
        "You begin with 12 IPC, a factory, an AA gun, 2 infantry and 1 armour.",
    ),
    "C3": (
        "The empty world",
        "Once the auctions end, each territory that is not a capital gets a garrison of 1 "
        "infantry, hostile to all.",
    ),
    "C4": (
        "The auction for capitals",
        "Everyone rolls a die, and the highest has to open at 1 or more. Bids go round until one "
        "stands. Its maker pays and picks a capital, and those who are left go again.",
    ),
    "C5": ("Capitals", "Your capital may be any territory, and your first units stand in it."),
    "C6": ("Turn order", "Turn order is sold in the same way, and then never changes."),
    "C7": (
        "Bidding",
        "Each auction has its own rolls. An opening bid may be more than 1, and you may bid again "
        "after passing. Only the winner pays, to the bank. Whoever is left at the end pays 1.",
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
    "C10": ("Winning", "You win if your turn begins with more than half of the capitals yours."),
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
        "Two players may lead two armies each, from two capitals. Your armies share no territory, "
        "and one may attack the other, even its capital.",
    ),
    "R1": (
        "The order of bids",
        "Bidding runs from the highest roll down, and ties roll again. A raise is a whole number. "
        "An auction ends when all but the highest bidder pass in a row. If you cannot afford to "
        "raise, the bot passes for you.",
    ),
    "R2": (
        "Enough to pay",
        "A bid for a capital must leave you 1 IPC for the turn order. There you may bid it all.",
    ),
    "R3": (
        "Secret maximums",
        "With a secret maximum, the bot raises by 1 for you up to that sum, in one auction after "
        "another until you change it. The turn order needs a maximum of its own. List capitals "
        "in advance and you get the first that is free; otherwise you are asked when you win. "
        "Each wait is half a period. Silence keeps your maximum, or passes, or opens at 1, and "
        "gets you a random mainland capital.",
    ),
    "R4": (
        "Where capitals go",
        "A capital stands on land, at least capital_gap steps overland from the others while such "
        "land remains. You are warned of an island, and of a capital next door.",
    ),
    "R5": (
        "Cash",
        "Your first turn is paid from what the auctions left. Income arrives as a turn ends.",
    ),
    "R6": (
        "Neutral land",
        "No territory is closed, and none costs a fee. A garrison stops a blitz, not aircraft, and "
        "never returns. If aircraft alone kill it, the land lies empty and unowned. The bot rolls "
        "for garrisons. Seas start empty.",
    ),
    "R7": (
        "Captured capitals",
        "A capital is worth 10, and counts toward victory, for whoever holds it. Cash changes "
        "hands only when it is taken from its founder, and nobody frees it for you. Another's "
        "capital does not restore your income; retaking your own pays that same turn. You can win "
        "without your own. With no land and no units, you are skipped.",
    ),
    "R8": (
        "The majority",
        "You need 2 capitals of 2 or 3, 3 of 4 or 5, or 4 of 6, counted only as your turn begins. "
        "If the game has a length, the last round is decided by capitals and then income.",
    ),
    "R9": (
        "No sharing",
        "Nor do players share a sea zone, a carrier or a transport, and cash cannot be given. A "
        "canal is open only to whoever held its land when their turn began.",
    ),
    "R10": (
        "Two armies each",
        "Each army has its own cash, bids, technologies and turn. You win when a turn of either "
        "begins with 3 of the 4 capitals between them. Taking your other capital moves its cash "
        "and cripples that army, as ever.",
    ),
    "R11": (
        "The edition",
        "The rules are those of the classic second edition: ten units, and as many of each as you "
        "can pay for. Research can be turned off. Your first factory builds without limit for you.",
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
        "A turn lasts one period. If it runs out, or you end it early, your attacks are fought to "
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
        "Each unit rolls a die and hits at or under its value. Defenders that are hit still fire. "
        "After any round the attacker may pull everything back to one place that attackers came "
        "from; a defender cannot. Only infantry or armour can capture, and the territory's AA gun "
        "and factory come with it.",
    ),
    "A3": (
        "Movement",
        "Land units and ships stop where they meet an enemy, and do not move again after a battle. "
        "Armour may blitz: it takes an undefended territory and drives on. AA guns move only after "
        "combat, and a territory holds one.",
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
        "A gun rolls once at each aircraft that attacks it or flies over it to an attack. A 1 "
        "destroys the aircraft before it fires. Guns hold their fire after combat.",
    ),
    "A6": (
        "Transports and landings",
        "A transport takes 2 infantry, 1 armour or 1 AA gun. Cargo never fights at sea, and sinks "
        "with the ship. Unloading ends the voyage; in combat it is on one coast, once the sea is "
        "clear. If there was no sea battle, each battleship there fires once at 4, and its victims "
        "fire back. Nobody retreats from a landing. If no troops get through, aircraft sent with "
        "them turn back. After a landing, the rest of the cargo may follow on the same coast, "
        "unless its transport fought.",
    ),
    "A7": (
        "Submarines",
        "Attacking submarines fire first in every round, and what they sink does not reply. They "
        "never hit aircraft. After a round, attacking submarines may withdraw the way the attack "
        "came, and defending ones to another neighbouring sea that is free of enemies.",
    ),
    "A8": (
        "Carriers",
        "A carrier takes 2 fighters, which fly on their own range and defend at 4. If it sinks, "
        "defending fighters need another carrier or an island of yours in that sea, or are lost.",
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
        "A die costs 5 IPC, and each 6 gives a random technology that you lack, at once. Jets: "
        "fighters defend at 5. Rockets: one AA gun a turn costs the owner of a factory within 3 "
        "steps a die of IPC. Super submarines attack at 3. Long range: aircraft fly 2 further. "
        "Industry: units cost 1 less. Heavy bombers attack and raid with 3 dice.",
    ),
    "A12": (
        "Units",
        "Cost, attack, defence, move. Infantry 3, 1, 2, 1. Armour 5, 3, 2, 2. Fighter 12, 3, 4, 4. "
        "Bomber 15, 4, 1, 6. Transport 8, 0, 1, 2. Submarine 8, 2, 2, 2. Carrier 18, 1, 3, 2. "
        "Battleship 24, 4, 4, 2. An AA gun costs 5 and moves 1, and a factory costs 15. One hit "
        "destroys any unit.",
    ),
}
CLAUSES = tuple(Clause(number, *words) for number, words in _RULES.items())
