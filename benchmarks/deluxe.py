"""Three computers on Deluxe's small map: `python -m benchmarks.deluxe [GAMES]`.

Exits 1 unless at least half of the games end in victory within 40 rounds.
"""

import sys
from statistics import mean, median

from benchmarks.strategies.deluxe import STUDY
from benchmarks.trials import Record, watch

ROUNDS = 40


def three_on_the_small_map(games: int) -> list[Record]:
    return [watch(STUDY, 3, seed, map="small", length=ROUNDS) for seed in range(games)]


def main(games: int) -> None:
    records = three_on_the_small_map(games)
    rounds = [record.days for record in records if record.by_victory]
    print(f"{games} games of at most {ROUNDS} rounds")
    print(f"  ended by victory: {len(rounds) / games:.0%} (median round {median(rounds or [0])})")
    for order in records[0].wins:
        shares = zip(*(record.wins[order] for record in records), strict=True)
        print(f"  wins by {order}: {' '.join(f'{mean(each):.0%}' for each in shares)}")
    sys.exit(2 * len(rounds) < games)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
