"""How often a Planets computer lands on another's home: `python -m benchmarks.planets [GAMES]`."""

import sys
from statistics import mean

from rulesets.planets import RULESET
from tests.support.trials import start


def sees_a_landing(seed: int) -> bool:
    playout = start(RULESET, 5, seed)
    for outcome in playout.run():
        if outcome.dawned:
            galaxy = playout.game.view(None)
            homes = {galaxy.home(seat): seat for seat in galaxy.state.realms}
            for seat in galaxy.living():
                if any(homes.get(planet, seat) != seat for planet in galaxy.footholds(seat)):
                    return True
    return False


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    print(f"{mean(map(sees_a_landing, range(games))):.0%} of {games} five-player games")
