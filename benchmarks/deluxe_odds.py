"""How long exact odds take: `python -m benchmarks.deluxe_odds`.

Each battle is also sampled 20,000 times in the same run, which is what exact odds replace.
"""

from time import process_time

from msgspec.structs import replace

import bot  # noqa: F401  It sets NumPy up as the bot runs it.
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.rules import odds
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.deluxe.ui.forecast import typed_matchup

DISCORD_SECONDS = 3
SAMPLES = 20_000
BATTLES = {
    "30 v 30 on land": ("20 inf 10 tanks", "25 inf 5 fighters"),
    "30 v 30, with AA and shelling": (
        "15 inf 10 fighters 5 bombers 3 bb",
        "25 inf 5 fighters 1 aa",
    ),
    "30 v 30, mixed fleets": ("8s 8f 4b 5c 5bb", "8s 6tr 8f 4c 4bb"),
    "30 v 30, the most lines at sea": ("1s 14f 15bb", "1s 14f 15bb"),
    "60 v 60, the most lines on land": ("30 inf 30 fighters", "60 inf 1 aa"),
    "999 v 999, sampled": ("600 inf 399 tanks", "999 inf"),
}


def main() -> None:
    print(f"{'':34}{'CPU':>8}{'of 3 s':>8}{'capture':>9}{'sampled':>9}{'sampling takes':>16}")
    for name, sides in BATTLES.items():
        matchup = typed_matchup(DeluxeOptions(), *map(read_numbers, sides))
        matchup = replace(matchup, escape=matchup.at_sea)
        began = process_time()
        found = odds.chances(matchup)
        took = process_time() - began
        line = f"{name:34}{took:7.3f}s{took / DISCORD_SECONDS:8.1%}{found.capture:9.4f}"
        if not found.samples:
            sampled = odds.sample(matchup, SAMPLES)
            line += f"{sampled.capture:9.4f}{(process_time() - began - took) / took:15.0f}x"
        print(line)


if __name__ == "__main__":
    main()
