"""The rules of a table battle."""

from rulesets.kernel.ruleset import Clause

OPENING = Clause(
    "T1",
    "Table battles",
    "Each battle gets a thread and {battle_days|count('day')}, or {follow_on_days} if it follows "
    "from another. Where lists are chosen, they are locked in secret within "
    "{list_hours|count('hour')} and shown together. A side with no list forfeits.",
)
REPORTS = Clause(
    "T2",
    "Reports",
    "Either side reports the result, and may correct it once. It is final when the other side "
    "confirms it, reports the same, or says nothing for {answer_hours|count('hour')}. A reminder "
    "comes {reminder_hours|count('hour')} before a report or an answer is due.",
)
DISPUTES = Clause(
    "T3",
    "Disputes",
    "An objection or a different report starts a dispute. A game master who is not in the battle "
    "has {ruling_hours|count('hour')} to rule. Failing that, a majority of the players outside "
    "the battle decides.",
)
UNPLAYED = Clause(
    "T4",
    "Unplayed battles",
    "If time runs out with no report and only one side said it was ready, the other forfeits. Any "
    "other unplayed battle or undecided dispute {% if unplayed == 'carry' %}is carried over: its "
    "attack is ordered again for the next day. Where that cannot be, it {% endif %}goes to the "
    "{'defender' if unplayed == 'defender' else 'dice'}.",
)
AGREEMENTS = Clause(
    "T5",
    "More time, or dice",
    "If both sides ask, a battle gets {extra_hours|count('more hour')}, once, or is handed to the "
    "dice. The dice always fight a battle with the computer in it.",
)
NIGHT = Clause(
    "T6",
    "Club night",
    "Where a table game closes on a weekday, orders close {orders_hours|count('hour')} before, and "
    "battles are due at the close. Missing results are awaited for {results_hours|count('hour')}. "
    "Then reports stand, the other battles count as unplayed, and the map is posted. "
    "Only missed orders are an absence.",
)
RESULTS = Clause(
    "T7",
    "The game master's results",
    "A game master may enter any result, and correct it until it has been built on. For a battle "
    "of their own that is a report, and a correction needs the opponent's confirmation. A proxy "
    "confirms nothing for their own opponent.",
)
FREE_LISTS = Clause(
    "T8",
    "Free lists and perks",
    "{% if lists == 'free' %}An{% else %}With free lists, an{% endif %} army is a number of "
    "points from any wargame, in sizes of {sizes}, and the dice fight it as plain troops. A "
    "territory's perk is its holder's in every table battle.",
)
CLAUSES = (OPENING, REPORTS, DISPUTES, UNPLAYED, AGREEMENTS, NIGHT, RESULTS, FREE_LISTS)
