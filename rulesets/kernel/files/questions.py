"""What a file leaves unclear, put to whoever sent it. It is read again with each answer."""

from collections.abc import Sequence

from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal


class Question(Refusal):
    """Where nobody can be asked, it is a refusal like any other."""

    def __init__(self, cause: str, ask: str, choices: Sequence[Choice]) -> None:
        super().__init__(cause)
        self.ask, self.choices = ask, choices


class Dialogue:
    def __init__(self, answers: Sequence[int] | None = None) -> None:
        """Each answer is a position among its question's choices. None if nobody can be asked."""
        self._left, self.can_ask = iter(answers or ()), answers is not None
        self.notes: list[str] = []
        """What was changed on the way, for the sender to check."""

    def answer(self, question: Question) -> Choice:
        at = next(self._left, None)
        if at is None or not 0 <= at < len(question.choices):
            raise question
        return question.choices[at]
