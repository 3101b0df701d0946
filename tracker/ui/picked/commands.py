"""What the wound panel does to the picked rows. Each popup opens at the control that it is for."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.describe.tending import tending_lines
from tracker.dice.rolling import new_seed
from tracker.entry.state_lists import State
from tracker.errors import InputError
from tracker.fight.actions import AnyAction, apply
from tracker.fight.care import SKILL_FOR, GiveAid, Heal, Repair, helpers
from tracker.fight.direct_edits import SetState
from tracker.fight.roster import Reattach
from tracker.fight.tending import Tend, proposal
from tracker.model.combatant import Combatant, Posture, SeveredFrom
from tracker.model.effect import Effect
from tracker.model.traits import Trait
from tracker.rules.ammunition import magazines
from tracker.text import capital, few_names
from tracker.ui.commands import Command
from tracker.ui.picked.care import AidPopup, MendingPopup
from tracker.ui.picked.effect_popup import EffectPopup
from tracker.ui.picked.popup import Popup
from tracker.ui.picked.state_list import StateList
from tracker.ui.picked.state_popups import CoverPopup, FatiguePopup, RestockPopup, WoundPopup
from tracker.ui.widgets.basic import literal
from tracker.ui.workspace import Workspace

_HELPERS_OFFERED = 3


class WoundCommands:
    def __init__(self, space: Workspace, anchor_of: Callable[[str], QWidget]) -> None:
        self._space, self._controller, self._anchor_of = space, space.controller, anchor_of
        picked = space.picked

        def opening(
            name: str,
            label: str,
            popup: Callable[..., Popup],
            *more: object,
            keys: str = "",
            enabled: Callable[[], object] = lambda: True,
        ) -> Command:
            def run() -> None:
                self._opened(popup(anchor_of(name), self._controller, picked(), *more))

            return Command(name, label, keys, run, enabled, whom=picked)

        def is_alive() -> bool:
            return not all(who.sheet.has(Trait.MACHINE) for who in picked())

        def is_repairable() -> bool:
            return any(who.sheet.has(Trait.MACHINE) or who.wear for who in picked())

        def has_fp() -> bool:
            return any(who.sheet.full_fp for who in picked())

        def shoots() -> bool:
            return any(magazines(who.sheet) for who in picked()[:1])

        space.commands.add(
            opening("conditions", "Add a condition…", StateList, self._new_effect, keys="Ctrl+K"),
            Command("stand", "Stand up", "Ctrl+U", self._stand, whom=picked),
            *(
                opening(one, f"{capital(one)}…", AidPopup, one, enabled=is_alive)
                for one in SKILL_FOR
            ),
            Command(
                "tend",
                "Tend the wounded",
                "",
                lambda: self.submit(Tend()),
                lambda: proposal(self._controller.encounter),
                about=lambda: "; ".join(tending_lines(self._controller.encounter)),
            ),
            opening("restock", "Restock…", RestockPopup, enabled=shoots),
            opening("heal", "Heal…", MendingPopup, Heal),
            opening("repair", "Repair…", MendingPopup, Repair, enabled=is_repairable),
            opening("cover", "Cover…", CoverPopup),
            opening("fp", "Change FP…", FatiguePopup, enabled=has_fp),
            Command("reattach", "Reattach", "", self._reattach, self._severed, whom=picked),
            Command("wound", "Set a wound…", "", self.set_wound, whom=lambda: picked()[:1]),
        )

    def submit(self, action: AnyAction) -> None:
        self._space.commands.attempt(lambda: self._controller.submit(action))
        self._space.line_wanted.emit("")

    def set_wound(self, place: str | None = None, anchor: QWidget | None = None) -> None:
        anchor, who = anchor or self._anchor_of("wound"), self._space.picked()[0]
        self._opened(WoundPopup(anchor, self._controller, who, place))

    def end(self, state: State) -> None:
        if state.change:
            self.submit(state.change.but(id=new_seed()))

    def edit(self, state: State, anchor: QWidget) -> None:
        if state.change and state.editable:
            whom = [self._controller.encounter.find(one) for one in state.change.combatants]
            if isinstance(state.editable, Effect):
                self._edit_effect(anchor, whom, state.editable)
            else:
                self._opened(CoverPopup(anchor, self._controller, whom))

    def fill_first_aid(self, menu: QMenu) -> None:
        """The aids that can help now, each by the ablest helpers."""
        encounter, actions = self._controller.encounter, self._space.commands.actions
        menu.clear()
        for aid in SKILL_FOR:
            giving = GiveAid(aid=aid, patients=self._ids(), skill=0)
            try:
                apply(encounter, giving)
            except InputError:
                continue
            menu.addSeparator()
            able = helpers(encounter, self._space.picked()[0], aid)[:_HELPERS_OFFERED]
            for helper, skill in able:
                label = literal(f"{capital(aid)} by {helper.name}, {SKILL_FOR[aid]} {skill}")
                menu.addAction(
                    label, partial(self.submit, giving.but(skill=skill, helper=helper.name))
                )
            other = " with another skill" if able else ""
            menu.addAction(f"{capital(aid)}{other}…", actions[aid].trigger)
        if menu.isEmpty():
            menu.addAction("Nothing that first aid can help").setEnabled(False)

    def _opened(self, popup: Popup) -> None:
        popup.closed.connect(partial(self._space.line_wanted.emit, ""))

    def _new_effect(self) -> None:
        self._edit_effect(self._anchor_of("conditions"), self._space.picked(), None)

    def _edit_effect(self, anchor: QWidget, whom: Sequence[Combatant], old: Effect | None) -> None:
        controller = self._controller

        def save(edited: Effect) -> None:
            if edited != old:
                change = SetState(combatants=tuple(who.id for who in whom), effects=(edited,))
                controller.submit(change.but(drop_effects=[old.key] if old else []))

        title = f"Effect on {few_names([who.name for who in whom])}"
        everyone = controller.encounter.combatants
        self._opened(EffectPopup(anchor, title, old, save, everyone, controller.library))

    def _ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._space.picked())

    def _stand(self) -> None:
        self._controller.submit(SetState(combatants=self._ids(), posture=Posture.STANDING))

    def _severed(self) -> SeveredFrom | None:
        """The picked row if it is a part, or else its first missing part."""
        for who in self._space.picked():
            missing = (location.id for location, wound in who.wounded() if wound.severed)
            if part := who.part_of or next(
                (SeveredFrom(owner=who.id, location=one) for one in missing), None
            ):
                return part
        return None

    def _reattach(self) -> None:
        if part := self._severed():
            self._controller.submit(Reattach(owner=part.owner, location=part.location))
