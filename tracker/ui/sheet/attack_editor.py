"""Edits one mode of a weapon, offering only the figures that its kind has."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import BodyPlan
from tracker.model.weapon import Weapon
from tracker.model.weapon_words import read_mode, read_weapons, weapon_named_in
from tracker.ui.sheet.attack_kinds import ATTACK_KINDS, flags_of, kind_of
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, row, tooltip
from tracker.ui.widgets.forms import Choice, Field, Form, Input, NumberField, Tick

_SHOOTING = (
    "accuracy",
    "range",
    "rof",
    "shots",
    "reload_seconds",
    "reloads_by_round",
    "recoil",
    "bulk",
)
_FIGURES = {
    "melee": ("reach", "parry", "block"),
    "thrown": ("accuracy", "range", "shots", "bulk"),
    "ranged": _SHOOTING,
    "gun": _SHOOTING,
}
_BY_KIND = (*_FIGURES["melee"], *_SHOOTING)
_ABOUT_USES = (
    "The attack is lost while this location is crippled or knocked out. With none, a held weapon "
    "needs the weapon hand."
)
# For a new attack these follow the words, until the GM picks them.
_GUESSED = ("natural", "uses", "hands")
_WORDS = ("name", "damage", "skill_name")
_BLANK_MODE = Attack(name="New attack")
BLANK = Weapon(name=_BLANK_MODE.name, modes=(_BLANK_MODE,))


class AttackEditor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form, self._weapon, self._original = Form(self), BLANK, _BLANK_MODE
        self._body: BodyPlan | None = None
        self._guess: Mapping[str, Any] = {}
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
            "range": (Field("Range", width=narrow), "100/300 yards, or x6/x10 times ST"),
            "rof": (Field("RoF", width=narrow), "3, or 3x9 with pellets"),
            "shots": (NumberField("Shots", width=narrow), "with none, it never runs out"),
            "reload_seconds": (NumberField("Reload", width=narrow), "seconds"),
            "reloads_by_round": (Tick("That time is for each round"), ""),
            "recoil": (NumberField("Rcl", width=narrow), ""),
            "bulk": (NumberField("Bulk", width=narrow), ""),
            "fp_cost": (NumberField("FP cost", width=narrow), ""),
            "uses": (self._uses, ""),
            "natural": (Choice("It is", {False: "Held", True: "Natural, and never dropped"}), ""),
            "hands": (Choice("Hands", {1: "One", 2: "Two"}), ""),
            "least_st": (NumberField("Least ST", width=narrow), "−1 to skill for each point short"),
            "skill_counts_st": (Tick("The skill already has that penalty"), ""),
            "unreadies": (Tick("Unready after each attack (‡)"), ""),
            "weapon_name": (Field("Weapon", width=wide), "its modes are dropped together"),
        }
        self._lines = QFormLayout(self)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self._lines.setVerticalSpacing(theme.px(4))
        for name, (widget, hint) in fields.items():
            line = row(self.form.add(name, widget), Label(hint, "muted", size=12, wrap=True))
            line.setStretch(1, 1)
            caption = "" if isinstance(widget, Tick) else widget.accessibleName()
            self._lines.addRow(Label(caption), line)
        self._rows = list(fields)
        self.form.field("weapon_name").setMaxLength(200)
        self.form.changed.connect(self._follow_words)
        self.form.changed.connect(self._offer)
        self.form.changed.connect(self.changed)

    def load(self, weapon: Weapon, body: BodyPlan, is_shared: bool) -> None:
        """`weapon` has just the one mode. Unless others share its name, that follows the mode's."""
        (attack,) = weapon.modes
        self._weapon, self._original, self._body = weapon, attack, body
        follows = not is_shared and weapon.name == weapon_named_in(attack.name)
        self._uses.set_options(_places(body, [attack.uses]))
        self.form.load(
            [*attack, ("kind", kind_of(attack)), ("weapon_name", None if follows else weapon.name)]
        )
        self._guess = {}
        self._follow_words()
        self.form.mark(None)
        self._offer()

    def fit_to(self, body: BodyPlan) -> None:
        self._body = body
        self._uses.set_options(_places(body, [self._uses.value()]))

    def weapon(self) -> Weapon:
        mode = self._mode()
        # What its old words implied gives way to what the new ones do, and the rest is kept.
        old, new = _implied(self._original), _implied(mode)
        mode = mode.but(features=(mode.features - (old - new)) | (new - old))
        name = self.form["weapon_name"].value() or weapon_named_in(mode.name)
        return self._weapon.but(name=name, modes=[mode])

    def _follow_words(self) -> None:
        words = {name: self.form[name].value() or "" for name in _WORDS}
        (weapon,) = read_weapons([words])
        self.form.field("weapon_name").setPlaceholderText(weapon["name"])
        earlier, self._guess = self._guess, weapon["modes"][0]
        if earlier and self._body and not self._weapon.id:
            following = [one for one in _GUESSED if self.form[one].value() == earlier.get(one)]
            if "uses" in following and self._guess.get("uses") != earlier.get("uses"):
                self._uses.set_options(_places(self._body, [self._guess.get("uses")]))
            self.form.load((name, self._guess.get(name)) for name in following)

    def _mode(self) -> Attack:
        """A figure that is not on offer does not count, but stays in its field."""
        kind, offered = self.form["kind"].value(), self._offered()
        others = {name: getattr(_BLANK_MODE, name) for name in _BY_KIND if name not in offered}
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
        held = (
            name for name in _BY_KIND if getattr(self._original, name) != getattr(_BLANK_MODE, name)
        )
        return (*_FIGURES[kind], *held)

    def _offer(self) -> None:
        offered = self._offered()
        for name in _BY_KIND:
            self._lines.setRowVisible(self._rows.index(name), name in offered)


def _implied(mode: Attack) -> set[str]:
    return set(read_mode({name: value for name, value in mode if name != "features"})["features"])


def _places(body: BodyPlan, in_use: Sequence[str | None]) -> dict[str | None, str]:
    """What an attack can use: one location, or any of those that share a role."""
    places: dict[str | None, str] = {None: "None in particular"}
    places |= {one.id: f"Uses {one.name}" for one in body.locations}
    for role in dict.fromkeys(one.role.value for one in body.locations):
        names = [one.name for one in body.locations if one.role == role]
        if names[1:] or role in in_use:
            places.setdefault(role, f"Uses any {role}" if names[1:] else f"Uses the {role}")
    for name in in_use:
        places.setdefault(name, f"Uses {name} (not on this body)")
    return places
