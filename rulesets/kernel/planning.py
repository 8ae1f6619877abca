"""What a game tells the panel so that orders can be tried out before they are given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.kernel.scene import Scene
from rulesets.kernel.wording import Words


@dataclass(frozen=True, kw_only=True)
class Planning:
    """Each function is given one seat's view. A game may leave any of them out."""

    known_state: Callable[[Any], Any] = lambda view: None
    """A state that holds only what the view does, on a copy of which orders are rehearsed. None
    while an action could set off something that needs the others' secrets."""
    sketch: Callable[[Any, Any], Scene | None] = lambda view, action: None
    """The map with an order drawn on it, for one that rolls and so cannot be rehearsed."""
    quote: Callable[[Any, Any, Any], Words | None] = lambda view, action, after: None
    """The price and odds of an order, where its line among the seat's orders lacks them.
    `after` is the view once it has been rehearsed, or None."""
    ticket: Callable[[Any, Any, Any], str] = lambda view, action, after: ""
    """Price and odds in a few plain words, to stand on the map beside the order's arrow."""
    suggests: Callable[[Any], bool] = lambda view: True
    """Whether the computer has anything to suggest to a seat that is waited for."""
    adviser: Callable[[Any, Rng], Sequence[Action]] | None = None
    """The next actions to suggest, if not just the computer player's next."""
    too_dear: Callable[[Any], dict[str, int]] = lambda view: {}
    """What the seat could order if it had more to spend, with the price of each."""
