"""Edits one attack, offering only the figures that its kind has."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import BodyPlan
from tracker.ui.sheet.attack_kinds import ATTACK_KINDS, flags_of, kind_of
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, row, tooltip
from tracker.ui.widgets.forms import Choice, Field, Form, Input, NumberField

_SHOOTING = ("accuracy", "range", "rof", "shots", "reload_seconds", "recoil", "bulk")
_FIGURES = {
    "melee": ("reach", "parry", "block"),
    "thrown": ("accuracy", "range", "shots", "bulk"),
    "ranged": _SHOOTING,
    "gun": _SHOOTING,
}
_BY_KIND = (*_FIGURES["melee"], *_SHOOTING)
_ABOUT_USES = (
    "The attack is lost while this location is crippled or knocked out. By its name, a bite, "
    "claws or a kick is natural, and anything else is held in the weapon hand."
)
BLANK = Attack(name="New attack")


class AttackEditor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form, self._original = Form(self), BLANK
        self._uses = Choice("Location")
        self._uses.setToolTip(tooltip(_ABOUT_USES))
        wide, narrow = 190, 100
        fields: dict[str, tuple[Input, str]] = {
            "name": (Field("Name", width=wide + narrow), ""),
            "kind": (Choice("Kind", ATTACK_KINDS), ""),
            "damage": (Field("Damage", width=wide), "such as sw+1 cut, or 1d imp + 1d tox"),
            "skill": (NumberField("Skill", width=narrow), "with none, it only does damage"),
            "skill_name": (Field("Skill used", width=wide), "such as Karate"),
            "reach": (Field("Reach", width=narrow), "such as C, 1"),
            "parry": (Field("Parry", width=narrow), "10, unbalanced 10U or fencing 10F"),
            "block": (NumberField("Block", width=narrow), "for a shield or a cloak"),
            "accuracy": (NumberField("Acc", width=narrow), ""),
            "range": (Field("Range", width=narrow), "half damage/maximum, in yards"),
            "rof": (Field("RoF", width=narrow), "3, or 3x9 with pellets"),
            "shots": (NumberField("Shots", width=narrow), "with none, it never runs out"),
            "reload_seconds": (NumberField("Reload", width=narrow), "seconds"),
            "recoil": (NumberField("Rcl", width=narrow), ""),
            "bulk": (NumberField("Bulk", width=narrow), ""),
            "fp_cost": (NumberField("FP cost", width=narrow), ""),
            "uses": (self._uses, ""),
        }
        self._lines = QFormLayout(self)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self._lines.setVerticalSpacing(theme.px(4))
        for name, (widget, hint) in fields.items():
            line = row(self.form.add(name, widget), Label(hint, "muted", size=12, wrap=True))
            line.setStretch(1, 1)
            self._lines.addRow(Label(widget.accessibleName()), line)
        self._rows = list(fields)
        self.form.changed.connect(self._offer)
        self.form.changed.connect(self.changed)

    def load(self, attack: Attack, body: BodyPlan) -> None:
        self._original = attack
        self._uses.set_options(_places(body, [attack.uses]))
        self.form.load([*attack, ("kind", kind_of(attack))])
        self.form.mark(None)
        self._offer()

    def fit_to(self, body: BodyPlan) -> None:
        self._uses.set_options(_places(body, [self._uses.value()]))

    def attack(self) -> Attack:
        """A figure that is not on offer does not count, but stays in its field."""
        kind, offered = self.form["kind"].value(), self._offered()
        others = {name: getattr(BLANK, name) for name in _BY_KIND if name not in offered}
        if kind != kind_of(self._original):
            others |= flags_of(kind)
        try:
            return self.form.edit(self._original, **others)
        except InputError as error:
            name = str(self.form["name"].value() or "An attack")[:40]
            raise InputError(f"{name}, {error}") from None

    def _offered(self) -> Sequence[str]:
        """Also whatever it came with, such as the Parry of an imported crossbow."""
        kind = str(self.form["kind"].value())
        if kind != kind_of(self._original):
            return _FIGURES[kind]
        held = (name for name in _BY_KIND if getattr(self._original, name) != getattr(BLANK, name))
        return (*_FIGURES[kind], *held)

    def _offer(self) -> None:
        offered = self._offered()
        for name in _BY_KIND:
            self._lines.setRowVisible(self._rows.index(name), name in offered)


def _places(body: BodyPlan, in_use: Sequence[str | None]) -> dict[str | None, str]:
    """What an attack can use: one location, or any of those that share a role."""
    places: dict[str | None, str] = {None: "Goes by its name"}
    places |= {one.id: f"Uses {one.name}" for one in body.locations}
    for role in dict.fromkeys(one.role.value for one in body.locations):
        names = [one.name for one in body.locations if one.role == role]
        if names[1:] or role in in_use:
            places.setdefault(role, f"Uses any {role}" if names[1:] else f"Uses the {role}")
    for name in in_use:
        places.setdefault(name, f"Uses {name} (not on this body)")
    return places
