"""The editor for a body plan of the GM's own."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.body import MAX_ROLLS, NEW, BodyPlan, Location, Role, assembled
from tracker.storage import bundled
from tracker.text import capital, spans
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.body_figure import BodyFigure
from tracker.ui.widgets.cells import STRETCH
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Choice, Field, Form, Input, Tick, blaming
from tracker.ui.widgets.row_list import RowList

_ABOUT_VEHICLES = "Whatever has this body is a Machine with no posture, and is never knocked down."
_COLUMNS = {"Name": STRETCH, "Wounds as": 150, "Rolls": 76, "To hit": 50, "Own DR": 50}


class BodyDialog(FormDialog):
    def __init__(self, parent: QWidget, body: BodyPlan, save: Callable[[BodyPlan], object]) -> None:
        super().__init__(parent, "Body plan")
        self._original, self._save, form = body, save, self.form
        figures = {name: capital(name) for name in bundled.names_in("figures")}
        top = row(
            Label("Name"),
            form.add("name", Field("Name")),
            Label("Figure"),
            form.add("figure", Choice("Figure", figures)),
            Label("Location roll"),
            form.add("roll", Field("Location roll", "3d", width=60)),
            form.add("is_vehicle", Tick("Is a vehicle", _ABOUT_VEHICLES)),
        )
        form.load(body)
        self.locations = RowList("Locations", _location_fields, _COLUMNS)
        self._ids: dict[Form, str] = {}
        for location in body.locations:
            line = self.locations.append(location)
            line.load([("rolls", spans(location.rolls))])
            self._ids[line] = location.id
        self.locations.changed.connect(self.refresh)
        self.figure, self.remark = BodyFigure(width=150), Label(tone="muted", wrap=True)
        self.lay_out(top, Card(row(self.locations, self.figure), self.remark))
        self.fit(780, 620)
        form.field("name").selectAll()

    def body(self) -> BodyPlan:
        locations = [
            self.locations.record(
                form, Location, id=self._ids.get(form, NEW), rolls=_read_rolls(form.field("rolls"))
            )
            for form in self.locations.forms
        ]
        if not locations:
            raise InputError("A body needs at least one location")
        body = self.form.edit(self._original, locations=assembled(locations))
        dice = body.roll
        for form, location in zip(self.locations.forms, locations, strict=True):
            with blaming(form.field("rolls")):
                if beyond := [n for n in location.rolls if not dice.minimum <= n <= dice.maximum]:
                    raise InputError(f"{dice} cannot roll {spans(beyond)}")
        return body

    def work(self) -> object:
        return self.body()

    def preview(self) -> None:
        body = self.body()
        self.figure.show_body(body, {one.id: theme.tone("chip") for one in body.locations})
        dice, taken = body.roll, {n for one in body.locations for n in one.rolls}
        free = [n for n in range(dice.minimum, dice.maximum + 1)[:MAX_ROLLS] if n not in taken]
        spare = f"Rolls of {spans(free)} go to {body.core.name}. " if free else ""
        self.remark.setText(f"{spare}Locations that share a roll are equally likely.")

    def commit(self) -> None:
        self._save(self.body())


def _location_fields(form: Form) -> Sequence[Input]:
    def label(role: Role) -> str:
        if role is Role.LIMB:
            return "Another limb"
        if role.is_appendage:
            return f"{capital(role)} ({'limb' if role.is_limb else 'extremity'})"
        return capital(role)

    roles = Choice("Wounds as", {role: label(role) for role in (Role.TORSO, *Role)})
    roles.setFixedWidth(theme.px(_COLUMNS["Wounds as"]))
    return (
        form.add("name", Field("Name of the location", "Port gun")),
        form.add("role", roles),
        form.add("rolls", Field("Rolls", "rolls", width=_COLUMNS["Rolls"])),
        form.number("penalty", "To hit", "0", _COLUMNS["To hit"]),
        form.number("dr", "Own DR", "0", _COLUMNS["Own DR"]),
    )


def _read_rolls(field: Field) -> list[int]:
    rolls: list[int] = []
    with blaming(field):
        for span in re.sub(r"\s*[-–−]\s*", "-", field.text()).replace(",", " ").split():
            ends = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", span)
            within = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else ()
            if not within:
                raise InputError(f"Rolls are numbers or ranges, such as 5 or 3-4; not “{span}”")
            rolls += within
    return sorted(set(rolls))
