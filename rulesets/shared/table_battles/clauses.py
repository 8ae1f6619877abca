"""The rules of a table battle."""

from rulesets.kernel.ruleset import Clause

OPENING = Clause(
    "T1",
    "Table battles",
    "Each battle gets a thread and 7 days, or 3 if it follows from another. Where lists are "
    "chosen, they are locked in secret within a day and shown together. A side with no list "
    "forfeits.",
)
REPORTS = Clause(
    "T2",
    "Reports",
    "Either side reports the result, and may correct it once. It is final when the other side "
    "confirms it, reports the same, or says nothing for 48 hours. A reminder comes after 24.",
)
DISPUTES = Clause(
    "T3",
    "Disputes",
    "An objection or a different report starts a dispute. A game master who is not in the battle "
    "has 48 hours to rule. Failing that, a majority of the players outside the battle decides.",
)
UNPLAYED = Clause(
    "T4",
    "Unplayed battles",
    "If time runs out with no report and only one side said it was ready, the other forfeits. Any "
    "other unplayed battle or undecided dispute goes to the dice, or to the defender if the game "
    "is set that way.",
)
AGREEMENTS = Clause(
    "T5",
    "More time, or dice",
    "If both sides ask, a battle gets 48 more hours, once, or is handed to the dice. The dice "
    "always fight a battle with the computer in it.",
)
CLAUSES = (OPENING, REPORTS, DISPUTES, UNPLAYED, AGREEMENTS)
