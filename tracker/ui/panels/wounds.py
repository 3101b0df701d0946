"""One combatant's wounds, location by location, or else their stat block."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QResizeEvent

from tracker.describe import overview
from tracker.describe.terms import basis
from tracker.describe.traits import reminders
from tracker.entry.names import words_of
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.roll import PainCheck
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Pain
from tracker.rules.anatomy import present_locations
from tracker.rules.bleeding import bleeding_checks
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.rules.scale import CRIPPLED
from tracker.text import capital, number
from tracker.ui.panels.armor_cell import armor_cell, armor_heading
from tracker.ui.panels.effect_list import EffectList
from tracker.ui.panels.stats import StatsView
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, ElidedLabel, button, column, command_button, holder, row
from tracker.ui.widgets.body_figure import BodyFigure
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row
from tracker.ui.widgets.chips import ChipStrip
from tracker.ui.widgets.portrait import Portrait

_COLUMNS = {
    "Location": STRETCH,
    "DR / EP": 55,
    "Severity": 102,
    "Shock": 44,
    "Pain": 76,
    "Bleeds": 49,
}
_OF_THE_LIVING = ("Shock", "Pain", "Bleeds")


class WoundPanel(Card):
    # A location's id, when the GM wants to set its wound by hand.
    location_chosen = Signal(str)
    switched = Signal()

    def __init__(self, commands: Sequence[QAction]) -> None:
        super().__init__()
        self.title = ElidedLabel(size=19, bold=True)
        self.state = ChipStrip()
        self.statistics = ElidedLabel(tone="muted")
        self.traits = ElidedLabel(tone="muted", size=12)
        self.figure = BodyFigure(width=100)
        self.table = CellTable("Wounds", _COLUMNS, row_height=22)
        self.effects = EffectList()
        self._places: list[Location] = []
        self._armor: tuple[object, list[Cell]] = None, []
        self._buttons = [command_button(action, action.iconText()) for action in commands]
        self.stats = StatsView()
        self._shown: tuple[Combatant | None, Encounter] = None, Encounter()
        self.to_wounds = button("Wounds", lambda: self.show_stats(False))
        self.to_stats = button("Stats", lambda: self.show_stats(True))
        for side in (self.to_wounds, self.to_stats):
            side.setCheckable(True)
            side.setProperty("small", True)
            side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        switch = row(self.to_wounds, self.to_stats, spacing=2)
        self.fill(row(self.title, self.state, 1, switch), self.statistics, self.traits)
        self.portrait = Portrait(size=76)
        pictures = column(self.figure, self.portrait)
        pictures.setStretch(0, 1)
        pictures.setAlignment(self.portrait, Qt.AlignmentFlag.AlignHCenter)
        self._pictures = holder(pictures)
        self._wounds = holder(column(row(self._pictures, self.table, spacing=2), self.effects))
        self.fill(self._wounds, self.stats, row(*self._buttons, 1, spacing=4))
        self.body.setSpacing(4)
        self.body.setStretch(3, 1)
        self.body.setStretch(4, 1)
        self.figure.picked.connect(self.location_chosen)
        self.table.doubleClicked.connect(
            lambda index: self.location_chosen.emit(self._places[index.row()].id)
        )
        self.show_stats(False)

    @property
    def shows_stats(self) -> bool:
        return self.to_stats.isChecked()

    def show_stats(self, wanted: bool) -> None:
        self.to_stats.setChecked(wanted)
        self.to_wounds.setChecked(not wanted)
        self.stats.setVisible(wanted)
        self._wounds.setVisible(not wanted)
        self.show_combatant(*self._shown)
        self.switched.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # With large text on a small screen, the table needs the room.
        self._pictures.setVisible(self.width() >= theme.px(500))

    def show_combatant(self, who: Combatant | None, encounter: Encounter) -> None:
        rules, self._shown = encounter.rules, (who, encounter)
        if self.shows_stats:
            self.stats.show_combatant(who, rules)
        self.title.set_text(who.name if who else "Wounds")
        name_width = theme.text_width(self.title.text(), self.title.font()) + 4
        self.title.setFixedWidth(min(name_width, theme.px(280)))
        self.state.show_chips(overview.chips(who, rules) if who else [])
        self.statistics.set_text(overview.statistics(who, rules) if who else "Pick a combatant.")
        notes = [*reminders(who.sheet), " ".join(who.sheet.notes.split())] if who else []
        self.traits.set_text(" · ".join(filter(None, notes)))
        self.traits.setVisible(any(notes) and not self.shows_stats)
        self.portrait.show_portrait(who.sheet.portrait if who else "")
        self.figure.setVisible(who is not None)
        for made in self._buttons:
            made.setVisible(made.isEnabled())
        self.table.cells.rename(1, armor_heading(rules))
        self.table.cells.rename(2, injury_system(rules).size_heading)
        is_vehicle = bool(who and who.sheet.has(Trait.VEHICLE))
        for name in _OF_THE_LIVING:
            self.table.setColumnHidden(list(_COLUMNS).index(name), is_vehicle)
        self.effects.show_combatant(who)
        lines = _lines(who, self._armor_of(who, rules), encounter) if who else []
        self._places = [location for location, _ in lines]
        self.table.show_rows([cells for _, cells in lines])
        widths = (theme.text_width(cells[1].text, theme.font()) + 10 for _, cells in lines)
        self.table.setColumnWidth(1, max([theme.px(_COLUMNS["DR / EP"]), *widths]))
        if who:
            self.figure.show_body(who.sheet.body, wound_fills(who, rules))

    def _armor_of(self, who: Combatant, rules: Switches) -> list[Cell]:
        """Kept from one hit to the next, since it is the slowest part and seldom changes."""
        sheet = who.sheet
        made_from = (
            sheet.armor,
            sheet.body,
            sheet.toughness,
            who.wear,
            who.cover,
            who.effects,
            rules,
        )
        if self._armor[0] != made_from:
            self._armor = (
                made_from,
                [armor_cell(who, one, rules) for one in who.sheet.body.locations],
            )
        return self._armor[1]


def wound_fills(who: Combatant, rules: Switches) -> dict[str, QColor]:
    grades = {location.id: _grade(who, location, rules) for location in present_locations(who)}
    return {
        place: theme.severity_colors(grade.level if grade else None)[0]
        for place, grade in grades.items()
    }


def _grade(who: Combatant, location: Location, rules: Switches) -> Grade | None:
    wound = who.wound(location.id)
    grade = injury_system(rules).wound_grade(who, wound)
    if loss := overview.loss_in_a_word(wound, who.sheet):
        label = f"{injury_system(rules).written_size(wound)} {loss}".strip()
        return Grade(capital(label), max(CRIPPLED, (grade and grade.level) or 0))
    return grade


def _lines(
    who: Combatant, armor: Sequence[Cell], encounter: Encounter
) -> list[tuple[Location, Row]]:
    """A row for each location, but one for a left and a right that read the same."""
    present = {location.id for location in present_locations(who)}
    lines: list[tuple[Location, Row]] = []
    for location, protection in zip(who.sheet.body.locations, armor, strict=True):
        if location.id not in present and not who.wound(location.id).severed:
            continue
        cells = _row(who, location, protection, encounter)
        words = words_of(location.name)
        if lines and words[:1] == ("right",) and location.id not in who.wounds:
            twin, twin_cells = lines[-1]
            if words_of(twin.name) == ("left", *words[1:]) and twin_cells[1:] == cells[1:]:
                noun = location.name.partition(" ")[2]
                both = cells[0]._replace(
                    text=capital(f"{noun}s".replace("foots", "feet").replace("Foots", "Feet")),
                    tip="",
                )
                lines[-1] = (twin, (both, *cells[1:]))
                continue
        lines.append((location, cells))
    return lines


def _row(who: Combatant, location: Location, armor: Cell, encounter: Encounter) -> Row:
    rules, wound = encounter.rules, who.wound(location.id)
    system = injury_system(rules)
    tone = "text" if location.id in who.wounds else "muted"
    grade, size = _grade(who, location, rules), system.wound_grade(who, wound)
    about = (
        size and size.label,
        overview.loss_of_use(wound, who.sheet),
        "treated" if wound.treated else None,
        wound.note,
    )
    shock = system.shock(who.sheet, [one for one in who.shocks if one.location == location.id])
    severity = Cell(wound.note, ", ".join(filter(None, about)), chips=[grade] if grade else [])
    return (
        Cell(
            f"{location.name} ✎" if wound.note else location.name,
            f"{location.name}\n{wound.note}".strip(),
            tone,
        ),
        armor._replace(tone=tone),
        severity,
        Cell(number(shock), "Until the end of their next turn") if shock else Cell(),
        _pain(who, location, encounter),
        _bleeding(who, location, rules),
    )


def _bleeding(who: Combatant, location: Location, rules: Switches) -> Cell:
    for check, _ in bleeding_checks(who, rules) if who.wound(location.id).bleeding else ():
        if check.location in (None, location.id):
            return Cell(f"vs {check.target}", f"Rolled each minute: {basis(check.terms)}")
    return Cell()


def _pain(who: Combatant, location: Location, encounter: Encounter) -> Cell:
    felt = who.wound(location.id).pain if injury_system(encounter.rules).felt_pain(who) else 0
    at_stake = max(
        (
            roll.check.pain
            for roll in encounter.owed_by(who.id)
            if isinstance(roll.check, PainCheck) and roll.check.location == location.id
        ),
        default=0,
    )
    if at_stake > felt:
        return Cell(
            f"{Pain(at_stake).label}?", "Not rolled yet: one grade milder if the roll owed succeeds"
        )
    return Cell(Pain(felt).label, "Until the fight ends") if felt else Cell()
