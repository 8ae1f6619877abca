"""The races that a game master lists, as in `Orcs +1 attack; Elves +1 on 0-2`."""

import re
from functools import lru_cache

from msgspec import Struct

from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code

MAX_RACES = 12
STANDARD = "Swarm +1 on 0-2; Elves +1 on 3-5; Robots +1 on 6-8; Orcs +3 on 9; Goblins +3 on dubs"
"""Each is worth 0.3 of a region on the average roll."""
ORDERS = {"expand": "expand", "attack": "attack", "defend": "defend"}
ORDERS |= {"expansion": "expand", "offence": "attack", "offense": "attack"}
ORDERS |= {"defence": "defend", "defense": "defend"}
_RACE = re.compile(
    r"(?P<name>[^+:=(]{1,32}?)[ :=(]*\+ ?(?P<regions>[1-9]) ?(?:regions? ?)?(?:(?:on|to|for|in) )?"
    r"(?:(?P<low>\d)(?: ?(?:-|–|to) ?(?P<high>\d))?|(?P<word>[a-z]*))\)?\.?",
    re.IGNORECASE,
)


class Race(Struct, frozen=True):
    name: str
    regions: int
    when: str
    """An order, `dubs`, or nothing for any roll that ends in one of the `digits`."""
    digits: range = range(10)

    def helps(self, number: int, order: str) -> bool:
        if self.when == "dubs":
            return number % 10 == number // 10 % 10
        return self.when in ("", order) and number % 10 in self.digits

    @property
    def gift(self) -> str:
        first, last = self.digits[0], self.digits[-1]
        if self.when:
            occasion = (
                "when the last two digits match" if self.when == "dubs" else f"to {self.when}"
            )
        elif len(self.digits) == 10:
            occasion = "on every roll"
        else:
            occasion = f"on a last digit of {first}" + (f" to {last}" if last > first else "")
        return f"+{self.regions} {occasion}"


@lru_cache(maxsize=64)
def read(listed: str | None) -> tuple[Race, ...]:
    text = STANDARD if fold(listed or "") in ("standard", "on") else listed or ""
    if fold(text) == "off":
        return ()
    races = tuple(_race(clean(entry)) for entry in re.split("[;,\n]", text) if entry.strip())
    if len(races) > MAX_RACES:
        raise Refusal(f"{code('races')} can list {MAX_RACES} at most, not {len(races)}.")
    for at, race in enumerate(races):
        if any(fold(race.name) == fold(other.name) for other in races[:at]):
            raise Refusal(f"{code('races')} lists “{race.name}” twice.")
    return races


def _race(entry: str) -> Race:
    found = _RACE.fullmatch(entry)
    word = (found["word"] or "").lower() if found else "?"
    if found and not re.search("[@<]", found["name"]) and word in ("", "dubs", *ORDERS):
        low = int(found["low"] or 0)
        digits = range(low, int(found["high"] or found["low"] or 9) + 1)
        if digits:
            return Race(found["name"], int(found["regions"]), ORDERS.get(word, word), digits)
    raise Refusal(
        f"In {code('races')}, “{entry[:60]}” is not a race with its bonus. Write "
        f"{code('standard')}, or a list like {code('Orcs +1 attack; Elves +1 on 0-2')}. A bonus "
        "is +1 to +9, on expand, attack, defend, dubs or some last digits, or else on every roll."
    )
