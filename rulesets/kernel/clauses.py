"""The rules that every game shares."""

from rulesets.kernel.ruleset import Clause

DAYS = Clause(
    "G1",
    "Days",
    "A day lasts one period. Whole-day periods end at the same wall-clock time, also when the "
    "clocks change, and only on the weekdays that the closing time names, if any. The first day is "
    "as long as it takes to reach that time, and 12 hours at least. A day that closes early "
    "never shortens the next one.",
)
ORDERS = Clause(
    "G2",
    "Orders",
    "An order counts from the moment you enter it, and you may change it until the close. A roll "
    "is final. Ties are settled by a fresh initiative at each close, never by who was first.",
)
REMINDERS = Clause(
    "G3",
    "Reminders",
    "Whoever has not acted, or has left a turn unfinished, is reminded once, when "
    "{reminder_pct|share} of the time is left and {options.warning} ahead at most. Every wait ends "
    "with a default, so nobody can stall the game.",
)
ABSENCE = Clause(
    "G4",
    "Absence",
    "Saying you are done is a pass, not an absence. An early close is missed only once your "
    "reminder has gone out, once in a period at most, and never by whoever agreed to it. A game "
    "master can send the reminder sooner, and it then counts after the notice of G9. "
    "After {absences_to_offer|count('absence')} in a "
    "row your seat is offered to others, and your pieces stay. When every person misses "
    "{absences_to_pause|count('close')} in a row, the game pauses itself.",
)
OUTAGE = Clause(
    "G5",
    "Outages and pauses",
    "If under a twentieth of the period was lost, and an hour is still left, the deadline stands. "
    "Otherwise the time is given back, with an hour at least, and the day runs on to its usual "
    "hour. With a period of under an hour, that period takes the hour's place. Days that were "
    "missed are not made up.",
)
POWERS = Clause(
    "G6",
    "The game master",
    "A game master may close or extend a day, pause, resume, adjust, rewind or end the game, "
    "replace a player, peek and export, always in public, and the next dispatch lists each use. "
    "One who holds or has held a seat needs a rival's consent to rewind, to use one of a game's "
    "own powers, or to call time on anything but their own turn or a day in which all are done.",
)
SEATS = Clause(
    "G7",
    "Seats",
    "A seat outlives its player. When you leave, the computer plays it until somebody takes over. "
    "A substitute gets a whole turn, or {options.warning} where all play at once, and is never "
    "absent from a wait that began without them. If you concede, you come last and the computer "
    "plays on, but cannot win. The last player who has not conceded wins.",
)
DICE = Clause(
    "G8",
    "Dice",
    "Each day's rolls come from a secret seed. The proof posted at dawn binds it, and the audit "
    "shows it after the close, so nobody at the table can foresee or redo a roll.",
)
CHANGES = Clause(
    "G9",
    "Changes",
    "A new timetable holds at once, and moves the open deadline. A new house rule holds from the "
    "next dawn, and a rewind to before then undoes it. A deadline that is moved earlier leaves an "
    "hour's notice, or a quarter of a period if that is shorter. A game master who plays needs a "
    "rival's consent to all of these, and nobody is absent from a deadline that they brought "
    "forward.",
)
COMMON = (DAYS, ORDERS, REMINDERS, ABSENCE, OUTAGE, POWERS, SEATS, DICE, CHANGES)
