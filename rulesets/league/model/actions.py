"""All that can be done or asked in League, beside pacts and the bookkeeping of table battles."""

from typing import Annotated, Literal

from rulesets.kernel.forms import Action, Ask, Query
from rulesets.league.model.catalogue import LONGEST_WORD
from rulesets.league.model.options import LARGEST_SIZE, MAX_ALTERNATES, MAX_ATTACKS
from rulesets.shared.table_battles import BattleNumber
from rulesets.shared.table_battles.forms import ResultEntry

_ARMY = Ask(
    "Plain, elite, a saved army, or figures such as 5 Levy. Free lists: points, and any note",
    menu="With which army",
    longest=1000,
)
_SAVED = Ask("Which army", "choice")
Ally = Annotated[int, Ask("Which ally", "seat")]
Score = Annotated[int | None, Ask("Victory points, if you want them on record", high=9999)]


class Pick(Action):
    """Choose your capital and first land: each turn takes the first that is allowed."""

    command = "league pick"
    territories: Annotated[tuple[str, ...], Ask("Your choices, best first", "place", ranked=True)]


class Attack(Action):
    """Order an attack in secret. The first few go ahead, and the rest stand by as alternates."""

    command = "league attack"
    target: Annotated[str, Ask("Which territory", "place")]
    size: Annotated[
        int | None,
        Ask(
            "Card points. Default: the size for unclaimed land, or the army's",
            low=1,
            high=LARGEST_SIZE,
        ),
    ] = None
    army: Annotated[str | None, _ARMY] = None
    rank: Annotated[
        int | None,
        Ask(
            "Its place among your attacks. Default: last",
            low=1,
            high=MAX_ATTACKS + MAX_ALTERNATES,
        ),
    ] = None
    origin: Annotated[str | None, Ask("Where to attack from and station the army", "place")] = None
    prize: Annotated[
        tuple[str, ...],
        Ask("The territory that you want if this capital falls", "place", most=5, ranked=True),
    ] = ()


class Cancel(Action):
    """Take back an order."""

    command = "league cancel"
    order: Annotated[str, Ask("Which order", "choice")]


class Promote(Action):
    target: Annotated[str, Ask("Which attack to put first", "place")]


class SaveArmy(Action):
    """Save a warband under a name, to attack or defend with."""

    command = "league army"
    name: Annotated[str, Ask("What to call it", longest=30)]
    figures: Annotated[
        tuple[str, ...], Ask("Front of the line first, such as: 2 Levy, Vow Warden", most=100)
    ]


class Enlist(Action):
    army: Annotated[str, _SAVED]
    figure: Annotated[str, Ask("Which figure to add", "choice")]
    count: Annotated[int, Ask("How many", "choice", low=1, high=10)] = 1


class Disband(Action):
    """Forget a saved army."""

    command = "league disband"
    army: Annotated[str, _SAVED]


class Defend(Action):
    """Choose the saved army that defends you, or name none to have the strongest built."""

    command = "league defend"
    where: Annotated[
        Literal["everywhere", "capital", "elsewhere"], Ask("Which territories. Default: everywhere")
    ] = "everywhere"
    army: Annotated[str | None, _SAVED] = None


class Contest(Action):
    """Volunteer a warband to defend unclaimed land against a lone attacker."""

    command = "league contest"
    territory: Annotated[str | None, Ask("Table games: which territory", "place")] = None
    army: Annotated[str | None, _ARMY] = None


class GiveGift(Action):
    """Give an ally some of today's empire points. It cannot be taken back."""

    command = "league gift"
    empire: Ally
    points: Annotated[int, Ask("How many empire points", low=1, high=100_000)]


class Share(Action):
    """Let an ally see today's attacks, as you order and change them."""

    command = "league share"
    empire: Ally
    allow: Annotated[bool, Ask("Show your attacks, or hide them again. Default: show")] = True


class Release(Action):
    """Free a vassal at the close. It takes all of today's attacks."""

    command = "league release"
    empire: Annotated[int, Ask("Which vassal", "seat")]


class SetLoyalty(Action):
    stay: Annotated[bool, Ask("Stay a vassal even when you outgrow your lord")]


class Muster(Action):
    """Lock your defence for a table battle. Both lists are then shown."""

    command = "league battle muster"
    battle: BattleNumber
    army: Annotated[str | None, _ARMY] = None


class Report(Action):
    """Report who won a table battle."""

    command = "league battle report"
    battle: BattleNumber
    winner: Annotated[str, Ask("Who won", "choice")]
    attacker_score: Score = None
    defender_score: Score = None


class EnterResult(ResultEntry):
    winner: Annotated[str, Ask("Who won", "choice")]


class SetTerritory(Action):
    """Game master: set a territory's faction and keyword, or make it a unique's home."""

    command = "league territory"
    by = "master"
    territory: Annotated[str, Ask("Which territory", "place")]
    faction: Annotated[str | None, Ask("Its faction", longest=LONGEST_WORD)] = None
    keyword: Annotated[str | None, Ask("Its keyword", longest=LONGEST_WORD)] = None
    unique: Annotated[str | None, Ask("The unique that moves here", "choice")] = None


class Figures(Query):
    """See what you can field and at what price, or what one territory unlocks."""

    command = "league figures"
    territory: Annotated[
        str | None, Ask("Which territory. Default: all that you can field", "place")
    ] = None
    page: Annotated[int, Ask("Which page of a long list", low=1, high=999)] = 1


class Recaps(Query):
    """Read the last battles that the dice fought, blow by blow."""

    command = "league recap"
    territory: Annotated[str | None, Ask("Which battle. Default: all yours", "place")] = None


class EndDraft(Action):
    by = "clock"


class EndPactWindow(Action):
    by = "clock"


class EndOrders(Action):
    by = "clock"


class EndContests(Action):
    by = "clock"


class EndDay(Action):
    by = "clock"
