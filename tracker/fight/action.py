"""The base of everything that can happen to an encounter."""

from abc import abstractmethod

from pydantic import Field

from tracker.dice import rolling
from tracker.fight.draft import Draft
from tracker.model.answer import Answer
from tracker.model.base import Tagged


class Action(Tagged):
    """Plain data. Its id names what it creates, and seeds any dice that it does not hold."""

    id: str = Field(default_factory=lambda: rolling.new_seed(), max_length=64)
    # Whether the foes' rolls that it brings up are made at once, and those corrected since.
    foes_roll: bool = False
    corrected_rolls: tuple[Answer, ...] = ()

    @abstractmethod
    def apply(self, draft: Draft) -> None:
        """Change the draft, and tell it what happened."""

    @property
    def subject(self) -> str | None:
        """The combatant whom the GM will want to look at next."""
        return None

    @property
    def calls_for_rolls(self) -> bool:
        """Whether it begins an exchange, a contest or a roll of the GM's choosing."""
        return False


class CallingForRolls(Action):
    @property
    def calls_for_rolls(self) -> bool:
        return True
