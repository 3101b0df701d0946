"""The commands for surprise, reserves, cover and spells, and for one combatant's effects.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable, Iterable

from tracker.fight.care import Aid
from tracker.fight.direct_edits import SetState
from tracker.fight.roster import Reattach
from tracker.model.combatant import Combatant, Posture, SeveredFrom
from tracker.model.effect import Effect
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.ui.commands import Command
from tracker.ui.workspace import Workspace

_Whom = Callable[[], list[Combatant]]
# One by one, since the first is enough to enable a command.
_Among = Callable[[], Iterable[Combatant]]


class WoundCommands:
    def __init__(self, space: Workspace) -> None:
        self._window, self._controller, self._chosen = space.window, space.controller, space.picked

    # fmt: off
    def menu(self) -> list[Command]:
        chosen = self._chosen
        return [
            Command("conditions", "Conditions…", "Ctrl+K", self._conditions, whom=chosen),
            Command("stand", "Stand up", "Ctrl+U", self._stand, whom=chosen),
            self._aid("Bandage", "", RollKind.BANDAGE),
            self._aid("Treat", "", RollKind.TREAT),
            self._aid("Stabilize", "", RollKind.STABILIZE),
            Command("heal", "Heal…", "", self._heal, whom=chosen),
            Command("repair", "Repair…", "", self._repair, self._can_repair, whom=chosen),
            Command("reattach", "Reattach", "", self._reattach, self._severed, whom=chosen),
            Command("wound", "Set a wound…", "", self.set_wound, whom=chosen),
            Command("cover", "Cover…", "", self._cover, whom=chosen),
        ]
    # fmt: on

    def edit(self, who: Combatant, effect: Effect) -> None:
        from tracker.ui.dialogs.effect import EffectDialog

        controller = self._controller

        def save(edited: Effect) -> None:
            if edited != effect:
                change = SetState(combatants=(who.id,), drop_effects=(effect.key,))
                controller.submit(change.but(effects=[edited]))

        everyone = controller.encounter.combatants
        EffectDialog(self._window, effect, save, everyone, controller.library).open()

    def show_or_hide(self, who: Combatant, effect: Effect) -> None:
        wanted = {effect.key: not effect.shown}
        self._controller.submit(SetState(combatants=(who.id,), show_effects=wanted))

    def remove(self, who: Combatant, effect: Effect) -> None:
        self._controller.submit(SetState(combatants=(who.id,), drop_effects=(effect.key,)))

    def _cover(self) -> None:
        from tracker.ui.dialogs.cover import CoverDialog

        CoverDialog(self._window, self._controller, self._chosen()).open()

    def set_wound(self, place: str | None = None) -> None:
        from tracker.ui.dialogs.wound import WoundDialog

        WoundDialog(self._window, self._controller, self._one(), place).open()

    def _conditions(self) -> None:
        from tracker.ui.dialogs.conditions import ConditionsDialog

        ConditionsDialog(self._window, self._controller, self._chosen()).open()

    def _heal(self) -> None:
        from tracker.ui.dialogs.care import HealDialog

        HealDialog(self._window, self._controller, self._chosen()).open()

    def _repair(self) -> None:
        from tracker.ui.dialogs.care import RepairDialog

        RepairDialog(self._window, self._controller, self._chosen()).open()

    def _can_repair(self) -> bool:
        return any(who.sheet.has(Trait.MACHINE) or who.wear for who in self._chosen())

    def _one(self) -> Combatant:
        return self._chosen()[0]

    def _ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._chosen())

    def _stand(self) -> None:
        self._controller.submit(SetState(combatants=self._ids(), posture=Posture.STANDING))

    def _aid(self, label: str, keys: str, aid: Aid) -> Command:
        def run() -> None:
            from tracker.ui.dialogs.care import AidDialog

            AidDialog(self._window, self._controller, self._chosen(), aid).open()

        def applies() -> bool:
            return not all(who.sheet.has(Trait.MACHINE) for who in self._chosen())

        return Command(aid, f"{label}…", keys, run, applies, whom=self._chosen)

    def _severed(self) -> SeveredFrom | None:
        """The picked row if it is a part, or else its first missing part."""
        for who in self._chosen():
            missing = (location.id for location, wound in who.wounded() if wound.severed)
            if part := who.part_of or next(
                (SeveredFrom(owner=who.id, location=one) for one in missing), None
            ):
                return part
        return None

    def _reattach(self) -> None:
        if part := self._severed():
            self._controller.submit(Reattach(owner=part.owner, location=part.location))
