"""What a territory gives its holder on the table, in the organiser's own words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import Phrase, lines, say
from rulesets.shared.table_battles.battle import AnyBattles
from rulesets.shared.table_battles.clauses import FREE_LISTS
from rulesets.shared.table_battles.forms import LONGEST_PERK, SetPerk
from rulesets.shared.table_battles.news import Ctx

Holders = Mapping[str, int]
"""Who holds each territory, as far as the audience may know."""


def checked(text: str) -> str:
    if len(perk := clean(text)) > LONGEST_PERK:
        raise Refusal(f"a perk has {LONGEST_PERK} characters at most.")
    return perk


def set_perk(battles: AnyBattles, action: SetPerk, ctx: Ctx) -> None:
    place, perk = action.territory, clean(action.perk or "")
    if ctx.board[place].kind != "land":
        raise Refusal(f"{ctx.board.name(place)} is a sea, and has no perk.")
    battles.perks.pop(place, None)
    battles.perks |= {place: perk} if perk else {}
    said = say("shared.perk_set", place=ctx.board.name(place), perk=perk)
    ctx.emit(said, FREE_LISTS.id, places=[place])


def of_sides(battles: AnyBattles, holders: Holders, sides: Iterable[int]) -> Phrase | None:
    """A line for each side that has any."""
    said = []
    for seat in sides:
        held = Counter(perk for place, perk in battles.perks.items() if holders.get(place) == seat)
        rows = [{"perk": perk, "n": held[perk]} for perk in sorted(held)]
        said += [say("shared.perks", seat=seat, rows=rows)] * bool(rows)
    return lines(*said) if said else None
