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
    "other unplayed battle or undecided dispute goes to the {'dice' if unplayed == 'auto' else "
    "'defender'}.",
)
AGREEMENTS = Clause(
    "T5",
    "More time, or dice",
    "If both sides ask, a battle gets {extra_hours|count('more hour')}, once, or is handed to the "
    "dice. The dice always fight a battle with the computer in it.",
)
CLAUSES = (OPENING, REPORTS, DISPUTES, UNPLAYED, AGREEMENTS)
