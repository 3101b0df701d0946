"""The rarer things that can be said of a hit, folded away until they are wanted."""

from fractions import Fraction

from PySide6.QtWidgets import QBoxLayout, QGridLayout

from tracker.model.combatant import Combatant
from tracker.model.hit import Hit
from tracker.model.switches import Switches
from tracker.rules.injury import injury_system
from tracker.rules.injury.interface import InjurySystem
from tracker.rules.scale import SCRATCH
from tracker.ui.widgets.basic import Card, Item, Label, heading, row
from tracker.ui.widgets.forms import Choice, Field, Form, NumberField, Tick

_EDGES = {"normal": "Normal", "blunt": "Blunt", "sharp": "Sharp", "ignores_ep": "Ignores EP"}
_CRITICALS = {"none": "No", "double": "Double", "triple": "Triple", "maximum": "Maximum"}
# What the fold has a control for.
_FOLDED = {
    *("critical", "edge", "vulnerability", "half_damage", "area", "distance"),
    *("cover", "chink", "from_behind", "armor_roll", "percent_covered"),
    *("severity_roll", "note", "overrule"),
}


class OptionsCard(Card):
    def __init__(self, form: Form, rules: Switches) -> None:
        super().__init__()
        self._form, system = form, injury_system(rules)
        self.vulnerability = form.add("vulnerability", Choice("Vulnerability"))
        severity_die = []
        if rules.severity_die:
            severity_die.append(form.number("severity_roll", "Severity die", "auto", 48))
        self._hit = Hit(damage="")
        groups = {
            "Attack": _line(
                form.add("critical", Choice("Critical", _CRITICALS)),
                form.add("edge", Choice("Edge", _EDGES)),
                form.add("half_damage", Tick("Past ½D", "Past half-damage range")),
            ),
            "Area": _line(
                form.add("area", Tick("Area or cone", "Diffuse targets take full damage")),
                form.number("distance", "Yards from blast", "0", 44),
                form.number("percent_covered", "% of scattered swarm", "100", 44),
            ),
            "Armor": _line(
                form.number("cover", "Cover DR", "none", 52),
                form.add("chink", Tick("Chink", "A gap in the armor halves it")),
                form.add("from_behind", Tick("From behind")),
                form.number("armor_roll", "Variable armor rolled", "auto", 48),
            ),
            "Wound": _line(
                self.vulnerability,
                *severity_die,
                form.add("note", Field("Wound note", "port gun out", width=260)),
            ),
            "Overrule": _line(
                form.number("dr", "DR", width=52),
                form.number("ep", "EP", width=52),
                form.number("multiplier", "Multiplier", width=52),
                form.add(system.size_field, _size_input(system)),
            ),
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        for line, (title, controls) in enumerate(groups.items()):
            grid.addWidget(heading(title), line, 0)
            grid.addLayout(controls, line, 1)
        self.fill(grid)

    def show_target(self, target: Combatant) -> None:
        options = {Fraction(1): "None"}
        for times in (2, 3, 4):
            sources = [
                one.source for one in target.sheet.vulnerabilities if one.multiplier == times
            ]
            options[Fraction(times)] = f"× {times} {', '.join(sources)}".strip()
        self.vulnerability.set_options(options)
        self._form.field("cover").setPlaceholderText(usual_cover(target))

    def load(self, hit: Hit) -> None:
        """A field at its default is left empty, to show its placeholder."""
        self._hit = hit
        values = (
            (name, None if value == Hit.model_fields[name].default else value)
            for name, value in hit
        )
        self._form.load([*values, *hit.overrule])

    def hit(self, **others: object) -> Hit:
        # Unticked, it is left to the location.
        area = self._form["area"].value() or None
        overrule = self._form.edit(self._hit.overrule)
        return self._form.edit(self._hit, overrule=overrule, area=area, **others)


def has_rare_options(hit: Hit) -> bool:
    return bool(hit.model_dump(exclude_defaults=True).keys() & _FOLDED)


def usual_cover(target: Combatant) -> str:
    """What an empty field for cover stands for."""
    return "as set" if target.cover else "none"


def _size_input(system: InjurySystem) -> Field | Choice:
    if not system.size_names:
        return NumberField("HP of injury", width=52)
    return Choice("Result", {None: "As ruled", SCRATCH - 1: "No wound", **system.size_names})


def _line(*inputs: Field | Choice | Tick) -> QBoxLayout:
    items: list[Item] = []
    for widget in inputs:
        items += [widget] if isinstance(widget, Tick) else [Label(widget.accessibleName()), widget]
    return row(*items, 1, spacing=8)
