"""Injury Tolerance and the other traits that the rules use."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from tracker.dice.damage import DamageType
from tracker.model.sheet import Sheet, Vulnerability
from tracker.model.trait_words import LEVELS
from tracker.model.traits import (
    FORMS_OF_DIFFUSE,
    PART_MODIFIERS,
    Tolerance,
    Trait,
    included_in,
    supported,
    with_trait,
)
from tracker.rules.costs import PERCENTS, POINTS
from tracker.text import signed
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Item, Label, column, heading, holder, row
from tracker.ui.widgets.cells import STRETCH
from tracker.ui.widgets.forms import Choice, Field, Form, Input, Tick, captioned, group, tick_grid
from tracker.ui.widgets.row_list import RowList

_REGENERATION = {
    None: "None",
    "slow": "Slow",
    "regular": "Regular",
    "fast": "Fast",
    "very_fast": "Very Fast",
    "extreme": "Extreme",
}
_VULNERABILITY = {"Source": STRETCH, "Injury": 60}
# Each column's groups.
_GROUPS = (
    {
        "Body (one at most)": (Trait.UNLIVING, Trait.HOMOGENOUS, Trait.DIFFUSE),
        "Weak points that it lacks": (
            Trait.NO_BLOOD,
            Trait.NO_BRAIN,
            Trait.NO_EYES,
            Trait.NO_HEAD,
            Trait.NO_NECK,
            Trait.NO_VITALS,
            Trait.UNBREAKABLE_BONES,
        ),
        "Build": (Trait.MACHINE, Trait.VEHICLE, Trait.LEFT_HANDED, Trait.TENDER_GROIN),
    },
    {
        "Forms of Diffuse": tuple(PERCENTS[Trait.DIFFUSE]),
        "Parts that fight on": (Trait.INDEPENDENT_BODY_PARTS, *PART_MODIFIERS),
    },
    {
        "Pain and fitness": (
            Trait.HIGH_PAIN_THRESHOLD,
            Trait.LOW_PAIN_THRESHOLD,
            Trait.FIT,
            Trait.VERY_FIT,
        ),
        "Fighting": (Trait.COMBAT_REFLEXES, Trait.WEAPON_MASTER, Trait.TRAINED_BY_A_MASTER),
        "Healing and death": (
            Trait.RAPID_HEALING,
            Trait.VERY_RAPID_HEALING,
            Trait.UNHEALING,
            Trait.FRAGILE_UNNATURAL,
            Trait.UNKILLABLE,
        ),
    },
)
# These modify a trait above them, and are set in by so many steps.
_INDENTS = dict.fromkeys(
    (
        *PART_MODIFIERS,
        Trait.SCATTER,
        Trait.FLYING_SWARM,
        Trait.HUMANOID_FORM,
        Trait.TENUOUS_FORM,
        Trait.CASTS_WHILE_MISTY,
    ),
    1,
) | {Trait.ACTS_WHILE_SCATTERED: 2}


class TraitsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self._forms_off = sheet.forms_off
        self.ticks, self.switchable = Form(self), Form(self)
        self.reduced_types, self.barred_types = Form(self), Form(self)
        self.vulnerabilities = RowList("Vulnerabilities", _vulnerability_fields, _VULNERABILITY)
        levels = captioned(*(form.number(name, label, "0", 48) for name, label in LEVELS.items()))
        reduction = form.number("damage_reduction", "Damage Reduction", "1", 48)
        self.reduced = _types("Only against these, if any is ticked", self.reduced_types)
        rate = form.add("regeneration", Choice("Regeneration", _REGENERATION))
        self.barred = _types("It does not heal these", self.barred_types)
        forms = (
            self.switchable.add(one, Tick(one.label, "The GM turns it on and off in a fight."))
            for one in Tolerance
            if one not in FORMS_OF_DIFFUSE
        )
        self.switches = holder(group("Switchable", *forms, spacing=1))
        recovery = (captioned(reduction), self.reduced, captioned(rate), self.barred)
        grid = QGridLayout(self)
        grid.setVerticalSpacing(12)
        for place, groups in enumerate(_GROUPS):
            grid.addLayout(self._column(groups), 0, place)
            grid.setColumnStretch(place, 1)
        grid.addLayout(column(group("Levels", levels), self.switches, 20, spacing=10), 1, 0)
        grid.addLayout(group("Reducing and healing injury", *recovery), 1, 1)
        grid.addWidget(self.vulnerabilities, 1, 2)
        grid.setRowStretch(1, 1)
        for ticks, ticked in (
            (self.ticks, sheet.traits),
            (self.switchable, sheet.switchable),
            (self.reduced_types, sheet.damage_reduction_types),
            (self.barred_types, sheet.regeneration_barred),
        ):
            ticks.load((name, True) for name in ticked)
            ticks.changed.connect(self.changed)
        for vulnerability in sheet.vulnerabilities:
            self.vulnerabilities.append(vulnerability)
        self.vulnerabilities.changed.connect(self.changed)
        self.show_derived(sheet)

    def values(self) -> dict[str, object]:
        """A tick that is not on offer does not count."""
        traits = _ticked(self.ticks)
        switchable = {
            one for one in _ticked(self.switchable) if not self.switchable[one].isHidden()
        }
        return {
            "traits": traits,
            "switchable": switchable,
            # What is no longer a form could never be turned on again.
            "forms_off": self._forms_off & (switchable | (traits & FORMS_OF_DIFFUSE)),
            "damage_reduction_types": _ticked(self.reduced_types),
            "regeneration_barred": () if self.barred.isHidden() else _ticked(self.barred_types),
            "vulnerabilities": self.vulnerabilities.records(Vulnerability),
        }

    def show_derived(self, sheet: Sheet) -> None:
        of_body = {Trait.VEHICLE} if sheet.body.is_vehicle else set()
        free = of_body | included_in(sheet.traits | of_body)
        typed = sheet.traits - _ticked(self.ticks)
        for trait in Trait:
            tick = self.ticks[trait]
            assert isinstance(tick, Tick)
            note = "included" if trait in free else "typed" if trait in typed else ""
            tick.setText(f"{trait.label} ({note})" if note else _priced(trait))
        self.reduced.setVisible(sheet.damage_reduction > 1)
        self.barred.setVisible(sheet.regeneration is not None)
        offered = set(sheet.tolerances) - FORMS_OF_DIFFUSE
        for one in set(Tolerance) - FORMS_OF_DIFFUSE:
            self.switchable[one].setVisible(one in offered)
        self.switches.setVisible(bool(offered))

    def _column(self, groups: Mapping[str, Sequence[Trait]]) -> QBoxLayout:
        boxes = (
            column(heading(title), *map(self._tick, traits), spacing=1)
            for title, traits in groups.items()
        )
        return column(*boxes, 1, spacing=8)

    def _tick(self, trait: Trait) -> Item:
        tick = Tick(trait.label)
        # Before the form hears of it, so that no sheet is built from half a change.
        tick.checkStateChanged.connect(partial(self._follow, trait))
        line = row(self.ticks.add(trait, tick))
        line.setContentsMargins(theme.px(12) * _INDENTS.get(trait, 0), 0, 0, 0)
        return line

    def _follow(self, trait: Trait, _state: object) -> None:
        """Tick what a trait needs, and untick what it excludes or no longer supports."""
        if self.ticks.signalsBlocked():
            return
        ticked = frozenset(map(Trait, _ticked(self.ticks)))
        wanted = with_trait(ticked, trait) if trait in ticked else supported(ticked)
        self.ticks.load((one, one in wanted) for one in Trait)


def _types(caption: str, form: Form) -> QWidget:
    ticks = [form.add(kind, Tick(kind, kind.label)) for kind in DamageType]
    return holder(column(Label(caption, "muted", size=12), tick_grid(ticks, columns=4), spacing=2))


def _ticked(ticks: Form) -> set[str]:
    return {name for name, on in ticks.values().items() if on}


def _priced(trait: Trait) -> str:
    percents = {one: f"{signed(size)}%" for row in PERCENTS.values() for one, size in row.items()}
    price = POINTS.get(trait) or percents.get(trait)
    return f"{trait.label} [{price}]" if price else trait.label


def _vulnerability_fields(form: Form) -> Sequence[Input]:
    multiplier = Choice("Multiplier", {times: f"× {times}" for times in (2, 3, 4)})
    multiplier.setFixedWidth(theme.px(_VULNERABILITY["Injury"]))
    return (
        form.add("source", Field("Source of the vulnerability", "silver")),
        form.add("multiplier", multiplier),
    )
