"""One combatant's wounds, armor and effects, or else their stat block."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from tracker.describe import overview
from tracker.describe.traits import reminders
from tracker.describe.verdict import grade_at
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.switches import Switches
from tracker.rules.anatomy import present_locations
from tracker.rules.injury import injury_system
from tracker.ui.picked.armor_groups import ArmorGroups
from tracker.ui.picked.commands import WoundCommands
from tracker.ui.picked.effect_list import EffectList
from tracker.ui.picked.stats import StatsView
from tracker.ui.picked.wound_list import WoundList
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import (
    Card,
    ElidedLabel,
    Label,
    NameLabel,
    button,
    column,
    holder,
    row,
    scrolling,
    tooltip,
)
from tracker.ui.widgets.body_figure import BodyFigure
from tracker.ui.widgets.buttons import CommandButton, MenuButton
from tracker.ui.widgets.chips import StateStrip
from tracker.ui.widgets.portrait import Portrait
from tracker.ui.workspace import Workspace

_ABOUT_RT = "The higher it is, the more damage a wound of each severity takes."
# A lower panel leaves the scores, the traits and the details of effects to its Stats side.
_LOW = 310
_GAP = 6


class WoundPanel(Card):
    # A location's id, when the GM wants to set its wound by hand.
    location_chosen = Signal(str)
    switched = Signal()

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, own = space, WoundCommands(space)
        space.commands.add(*own.menu())
        first_aid = space.commands.pick("bandage", "treat", "stabilize")
        commands = space.commands.pick("hit", "heal", "conditions")
        self.location_chosen.connect(own.set_wound)
        self.title = NameLabel(size=19, bold=True)
        self.state = StateStrip()
        self.statistics = Label(tone="muted", size=12, wrap=True)
        self.traits = ElidedLabel(tone="muted", size=12)
        self.figure = BodyFigure(width=54)
        self.figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.list, self.table, self.effects = WoundList(), ArmorGroups(), EffectList()
        self.first_aid = MenuButton("First aid", QMenu(self))
        self.first_aid.menu().addActions(first_aid)
        self._buttons = [CommandButton(action, action.iconText()) for action in commands]
        self.stats = StatsView()
        self._shown: tuple[Combatant | None, Encounter] = None, Encounter()
        self._is_low = False
        self.to_wounds = button("Wounds", lambda: self.show_stats(False))
        self.to_stats = button("Stats", lambda: self.show_stats(True))
        for side in (self.to_wounds, self.to_stats):
            side.setCheckable(True)
            side.setProperty("small", True)
            side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        switch = row(self.to_wounds, self.to_stats, spacing=2)
        top = row(self.title, switch)
        top.setStretch(0, 1)
        self.fill(top, self.statistics, self.traits, self.state)
        self.portrait = Portrait(size=76)
        pictures = column(self.figure, self.portrait)
        pictures.setStretch(0, 1)
        pictures.setAlignment(self.portrait, Qt.AlignmentFlag.AlignHCenter)
        self.page = scrolling(column(self.list, self.table, 1))
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page.installEventFilter(self)
        beside = row(pictures, self.page, spacing=_GAP)
        beside.setStretch(0, 3)
        beside.setStretch(1, 7)
        self._wounds = holder(column(beside, self.effects))
        self.fill(self._wounds, self.stats, row(self.first_aid, *self._buttons, 1, spacing=4))
        self.body.setSpacing(4)
        for side_shown in (self._wounds, self.stats):
            self.body.setStretchFactor(side_shown, 1)
        self.effects.edit_wanted.connect(own.edit)
        self.effects.showing_wanted.connect(own.show_or_hide)
        self.effects.removal_wanted.connect(own.remove)
        self._own = own
        self.figure.picked.connect(self.location_chosen)
        self.list.location_chosen.connect(self.location_chosen)
        self.table.location_chosen.connect(self.location_chosen)
        self.show_stats(False)

    @property
    def shows_stats(self) -> bool:
        return self.to_stats.isChecked()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The figure gives way to the wounds, so that no number or place is cut off."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show, QEvent.Type.Resize):
            bar = self.page.verticalScrollBar().sizeHint().width()
            self.page.setMinimumWidth(self.list.minimumSizeHint().width() + bar)
            # Only a wish, since a least width for the places would widen the whole window.
            wanted = max((box.width_to_name_place() for box in self.list.boxes), default=0)
            spare = self._wounds.width() - wanted - bar - theme.px(_GAP)
            self.figure.setMaximumWidth(max(self.figure.minimumWidth(), spare))
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_low != (self.height() < theme.px(_LOW)):
            self._is_low = not self._is_low
            self.show_combatant(*self._shown)

    def show_stats(self, wanted: bool) -> None:
        self.to_stats.setChecked(wanted)
        self.to_wounds.setChecked(not wanted)
        self.stats.setVisible(wanted)
        self._wounds.setVisible(not wanted)
        self.show_combatant(*self._shown)
        self.switched.emit()

    def refresh(self) -> None:
        self.show_combatant(
            next(iter(self._space.picked()), None), self._space.controller.encounter
        )

    def show_combatant(self, who: Combatant | None, encounter: Encounter) -> None:
        rules, self._shown = encounter.rules, (who, encounter)
        if self.shows_stats:
            self.stats.show_combatant(who, rules)
        self.title.set_text(who.name if who else "Wounds")
        glance = overview.at_a_glance(who, rules) if who else overview.Glance([], 0, 0, [])
        self.state.show_chips(glance.chips)
        self.state.setVisible(bool(glance.chips))
        self.state.setToolTip(tooltip(*glance.in_full))
        self.statistics.setText(overview.statistics(who, rules) if who else "Pick a combatant.")
        system = injury_system(rules)
        about = f"RT is the {system.measure(who)[1]}. {_ABOUT_RT}" if who else ""
        self.statistics.setToolTip(tooltip(about if system.size_names else ""))
        notes = [*reminders(who.sheet), " ".join(who.sheet.notes.split())] if who else []
        self.traits.set_text(" · ".join(filter(None, notes)))
        self.statistics.setVisible(not (self.shows_stats or self._is_low))
        self.traits.setVisible(any(notes) and not self.statistics.isHidden())
        self.portrait.show_portrait(who.sheet.portrait if who else "")
        self.figure.setVisible(who is not None)
        self.page.setVisible(who is not None)
        self.first_aid.setVisible(any(one.isEnabled() for one in self.first_aid.menu().actions()))
        for made in self._buttons:
            made.setVisible(made.isEnabled())
        self.effects.show_combatant(None if self._is_low else who)
        if who:
            self.table.show_combatant(who, rules)
            self.list.show_combatant(who, self.table.at, encounter)
            self.figure.show_body(who.sheet.body, wound_fills(who, rules))


def wound_fills(who: Combatant, rules: Switches) -> dict[str, QColor]:
    grades = {location.id: grade_at(who, location, rules) for location in present_locations(who)}
    return {
        place: theme.severity_colors(grade.level if grade else None)[0]
        for place, grade in grades.items()
    }
