"""One combatant's wounds, the worst first, each in a box that can be clicked."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from tracker.describe import overview
from tracker.describe.terms import basis
from tracker.describe.verdict import grade_at
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Pain
from tracker.rules import scale
from tracker.rules.bleeding import bleeding_checks
from tracker.rules.checks import pain_at_stake
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.text import number
from tracker.ui.widgets.armor_cell import armor_heading
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, column, holder, row, tooltip
from tracker.ui.widgets.cells import Cell
from tracker.ui.widgets.chips import ChipStrip

_WHEN_ABSENT = {"Shock": "none", "Pain": "none", "Bleeds": "no"}
_ABOUT_SEVERITY = (
    "Severity is the size of a wound, and not a penalty: −6 is a scratch, −2 a major wound, "
    "and 4 fatal."
)
_PAIN_AT_STAKE = "Pain is one grade milder if its roll succeeds."


class WoundFacts(NamedTuple):
    location: Location
    armor: Cell
    grade: Grade | None
    about_grade: str
    # Of shock, pain and bleeding, those that apply.
    figures: dict[str, Cell]
    remarks: list[str]


class WoundBox(Card):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(name="wound")
        self.facts: WoundFacts | None = None
        self.place, self.armor = ElidedLabel(bold=True), Label(tone="muted", size=11, wrap=True)
        self.grade = ChipStrip()
        self.figures = {name: Label() for name in _WHEN_ABSENT}
        self._pairs = {
            name: holder(row(Label(name, "muted"), label, spacing=4))
            for name, label in self.figures.items()
        }
        self.remarks = Label(tone="muted", size=12, wrap=True)
        self.body.setSpacing(1)
        self.body.setContentsMargins(8, 3, 4, 4)
        self._top = row(self.place, self.armor, self.grade)
        self._top.setStretch(1, 1)
        self.fill(self._top, row(*self._pairs.values(), 1, spacing=9), self.remarks)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Click to set this wound by hand")

    def show_wound(self, facts: WoundFacts) -> None:
        if facts == self.facts:
            return
        self.facts = facts
        self.setAccessibleName(f"Wound: {facts.location.name}")
        self.place.set_text(facts.location.name)
        self.armor.setText(facts.armor.text)
        self.armor.setToolTip(tooltip(facts.armor.tip))
        self.grade.show_chips([facts.grade] if facts.grade else [])
        self.grade.setMinimumWidth(self.grade.sizeHint().width())
        self.grade.setToolTip(tooltip(facts.about_grade))
        for name, pair in self._pairs.items():
            cell = facts.figures.get(name, Cell())
            self.figures[name].setText(cell.text or _WHEN_ABSENT[name])
            pair.setToolTip(tooltip(cell.tip))
            pair.setVisible(name in facts.figures)
        self.remarks.setText(" ".join(facts.remarks))
        self.remarks.setVisible(bool(facts.remarks))

    def width_to_name_place(self) -> int:
        edges = self.minimumSizeHint().width() - self.body.minimumSize().width()
        margins = self.body.contentsMargins()
        lacking = self.place.sizeHint().width() - self.place.minimumSizeHint().width()
        return edges + margins.left() + margins.right() + self._top.minimumSize().width() + lacking

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.facts and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.facts.location.id)


class WoundList(QWidget):
    location_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Used again from one combatant to the next, since making widgets is slow.
        self._boxes: list[WoundBox] = []
        self.heading = Label(tone="muted", size=11, bold=True)
        self.heading.setIndent(5)
        self._column = column(self.heading, spacing=4)
        self._column.setContentsMargins(0, 2, 0, 0)
        self.setLayout(self._column)

    @property
    def boxes(self) -> list[WoundBox]:
        return [box for box in self._boxes if not box.isHidden()]

    def show_combatant(self, who: Combatant, armor: dict[str, Cell], encounter: Encounter) -> None:
        wounds = [_facts(who, place, armor[place.id], encounter) for place, _ in who.wounded()]
        wounds = [one for one in wounds if _says_something(one)]
        wounds.sort(key=_badness, reverse=True)
        # Said once, it leaves room for more wounds.
        for later in [one for one in wounds if _PAIN_AT_STAKE in one.remarks][1:]:
            later.remarks.remove(_PAIN_AT_STAKE)
        self.heading.setText("Wounds" if wounds else "No wounds")
        while len(self._boxes) < len(wounds):
            self._boxes.append(box := WoundBox())
            box.chosen.connect(self.location_chosen)
            self._column.addWidget(box)
        for box, facts in zip(self._boxes, wounds, strict=False):
            box.show_wound(facts)
        for place, box in enumerate(self._boxes):
            box.setVisible(place < len(wounds))


def _says_something(facts: WoundFacts) -> bool:
    return bool(facts.grade or facts.remarks or any(one.text for one in facts.figures.values()))


def _badness(facts: WoundFacts) -> int:
    level = facts.grade.level if facts.grade else None
    return scale.SCRATCH - 1 if level is None else level


def _facts(who: Combatant, location: Location, armor: Cell, encounter: Encounter) -> WoundFacts:
    rules, wound = encounter.rules, who.wound(location.id)
    system = injury_system(rules)
    figures: dict[str, Cell] = {}
    if not who.sheet.has(Trait.MACHINE):
        shock = system.shock(who.sheet, [one for one in who.shocks if one.location == location.id])
        figures["Shock"] = (
            Cell(number(shock), "Until the end of their next turn") if shock else Cell()
        )
        if system.size_names:
            figures["Pain"] = _pain(who, location, encounter)
        if rules.bleeding:
            figures["Bleeds"] = _bleeding(who, location, rules)
    loss = overview.loss_of_use(wound, who.sheet)
    remarks = (
        loss and f"This part is {loss}.",
        _PAIN_AT_STAKE if figures.get("Pain", Cell()).tip == _PAIN_AT_STAKE else None,
        "Treated." if wound.treated else None,
        wound.note,
    )
    # "DR / EP" and "6 / 2" become "DR 6 / EP 2".
    pairs = zip(armor_heading(rules).split(" / "), armor.text.split(" / "), strict=False)
    return WoundFacts(
        location,
        armor._replace(text=" / ".join(map("\N{NO-BREAK SPACE}".join, pairs))),
        grade_at(who, location, rules),
        _ABOUT_SEVERITY if system.size_names else "The hit points lost here",
        figures,
        [remark for remark in remarks if remark],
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
            pain_at_stake(roll)
            for roll in encounter.owed_by(who.id)
            if roll.kind is RollKind.PAIN and roll.location == location.id
        ),
        default=0,
    )
    if at_stake > felt:
        return Cell(f"{Pain(at_stake).label}?", _PAIN_AT_STAKE)
    return Cell(Pain(felt).label, "Until the fight ends") if felt else Cell()
