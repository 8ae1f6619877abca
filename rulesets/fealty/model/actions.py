"""Everything that can be done or asked in Fealty."""

from typing import Annotated, Literal

from rulesets.fealty.model.alignments import Colour
from rulesets.fealty.model.economy import Item
from rulesets.kernel.forms import Action, Ask, Form, Query

Statistic = Literal[
    "score", "direct", "delegated", "diplomatic", "level", "income", "buildings", "gold", "armies"
]


Aim = Literal["take", "raze"]
_MAX_TILES = 10


class AnnexTiles(Action):
    """Buy tiles of nature that touch your land."""

    command = "fealty annex"
    tiles: Annotated[
        tuple[str, ...],
        Ask("Which tiles to annex, for an action each", "place", most=_MAX_TILES),
    ]


class AbandonTiles(Action):
    """Give tiles back to nature."""

    command = "fealty abandon"
    tiles: Annotated[tuple[str, ...], Ask("Which tiles to give up", "place", most=_MAX_TILES)]


class BuildOnTiles(Action):
    """Build works, towns, defences, factories or vehicles, or raise armies."""

    command = "fealty build"
    what: Annotated[Item, Ask("What to build")]
    tiles: Annotated[
        tuple[str, ...], Ask("Where. Default: the first tile that suits", "place", most=_MAX_TILES)
    ] = ()
    count: Annotated[int, Ask("How many (armies or walls). Default: 1", low=1, high=1000)] = 1


class AttackTiles(Action):
    """Send armies to take or raze tiles."""

    command = "fealty attack"
    tiles: Annotated[
        tuple[str, ...],
        Ask("Which tiles to attack, for an action each", "place", most=_MAX_TILES),
    ]
    armies: Annotated[int, Ask("How many armies to send to each", low=1)]
    aim: Annotated[Aim, Ask("Take a tile, or raze and loot it. Default: take")] = "take"


class Scout(Action):
    """Learn an empire's gold and armies at the close."""

    command = "fealty scout"
    empire: Annotated[int, Ask("Whom to scout", "seat")]


class Give(Action):
    """Send gold to another empire at the close."""

    command = "fealty give"
    empire: Annotated[int, Ask("Who gets the gold", "seat")]
    gold: Annotated[int, Ask("How much gold", low=1)]


class Align(Action):
    """Change your colour, swearing fealty where that is needed."""

    command = "fealty align"
    colour: Annotated[Colour, Ask("What to become")]


class Swear(Action):
    """Offer your fealty to a lord, and take their colour."""

    command = "fealty liege swear"
    empire: Annotated[int, Ask("Whom to serve", "seat")]


class Agree(Action):
    """Accept an oath, or pay your lord's levy."""

    command = "fealty liege accept"
    answers_offer = True
    empire: Annotated[int, Ask("Whose oath or levy", "seat")]


class Refuse(Action):
    """Refuse an oath, a surrender or a levy, or take back your own."""

    command = "fealty liege refuse"
    answers_offer = True
    empire: Annotated[int, Ask("The other empire", "seat")]


class Demand(Action):
    """Call on a neighbour to surrender and become your vassal."""

    command = "fealty liege demand"
    empire: Annotated[int, Ask("Who should surrender", "seat")]


class Concede(Action):
    """Surrender to an empire that has called on you to."""

    command = "fealty liege concede"
    answers_offer = True
    empire: Annotated[int, Ask("To whom", "seat")]


class Levy(Action):
    """Ask a vassal for gold."""

    command = "fealty liege levy"
    empire: Annotated[int, Ask("Which vassal", "seat")]
    gold: Annotated[int, Ask("How much gold", low=1)]


class Instruct(Action):
    """Send orders to one vassal, or to all."""

    command = "fealty liege order"
    text: Annotated[str, Ask("What they should do", longest=200)]
    empire: Annotated[int | None, Ask("Which vassal. Default: all of them", "seat")] = None


class Reassign(Action):
    """Put one of your vassals under another."""

    command = "fealty liege reassign"
    empire: Annotated[int, Ask("Which vassal to move", "seat")]
    under: Annotated[int, Ask("The vassal who becomes their lord", "seat")]


class Delegate(Action):
    """Let your vassals receive the oaths that would come to you."""

    command = "fealty liege delegate"
    oaths: Annotated[bool, Ask("Leave oaths to your vassals")] = True


class Expel(Action):
    """Force a vassal to Grey at the close."""

    command = "fealty liege expel"
    empire: Annotated[int, Ask("Which vassal", "seat")]


class Renounce(Action):
    """Leave your lord at the close. Only Black may."""

    command = "fealty liege renounce"


class SetFollow(Action):
    """Choose whether you follow your lord into another colour."""

    follow: Annotated[bool, Ask("Follow your lord into another colour")]


class Cancel(Action):
    """Take back an order."""

    command = "fealty cancel"
    order: Annotated[str, Ask("Which order to take back", "choice")]


class Close(Action):
    by = "clock"


class Rankings(Query):
    """See who leads in any statistic."""

    command = "fealty rankings"
    statistic: Annotated[Statistic, Ask("What to rank by. Default: score")] = "score"


class Tree(Query):
    """See the chain of command as a picture."""

    command = "fealty tree"
    empire: Annotated[int | None, Ask("Show only this empire's realm", "seat")] = None


class Survey(Query):
    """See your own land close up."""


class Annex(Form):
    tile: str


class Abandon(Form):
    tile: str


class Build(Form):
    what: Item
    tile: str | None = None
    count: int = 1


class Attack(Form):
    tile: str
    armies: int
    aim: Aim = "take"


Batch = AnnexTiles | AbandonTiles | BuildOnTiles | AttackTiles
"""Given for several tiles at once, and kept as one order for each."""
Order = Annex | Abandon | Build | Attack | Scout | Give | Align | Reassign | Expel | Renounce
"""What is kept secret until the close."""
