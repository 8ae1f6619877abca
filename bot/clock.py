"""The time, as a function, so that tests and simulations can set it."""

from collections.abc import Callable
from datetime import datetime

Clock = Callable[[], datetime]
