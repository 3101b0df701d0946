"""The drawings in resources/figures, and which of a body's locations each shape stands for.

A shape is a path whose class is a role. A path without a class is a line drawn on the shape before
it. Paths use only M, L, C and Z, and the only transform is a mirror.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from PySide6.QtGui import QPainterPath, QTransform

from tracker.model.body import BodyPlan, Location, Role
from tracker.storage import bundled

_OPPOSITES = (("left", "right"), ("fore|front", "hind|rear"))
# So that a plan without a neck, say, is still drawn in one piece.
_DRAWN_WITH = {
    Role.SKULL: Role.FACE,
    Role.FACE: Role.SKULL,
    Role.NECK: Role.TORSO,
    Role.GROIN: Role.TORSO,
    Role.HAND: Role.ARM,
    Role.FOOT: Role.LEG,
}
_PART_ENDING_IN = {Role.HAND: "arm", Role.FOOT: "leg", Role.SKULL: "head", Role.FACE: "head"}


class Shape(NamedTuple):
    location: Location
    outline: QPainterPath
    lines: QPainterPath


@lru_cache(maxsize=64)
def shapes_of(body: BodyPlan) -> Sequence[Shape]:
    """From back to front. A location may have several shapes, or none."""
    paths = _paths(body)
    ids = {path.get("id") for path in paths}
    used = Counter(location.id for location in body.locations if location.id in ids)
    shapes: list[Shape] = []
    location = None
    for path in paths:
        if "class" not in path.attrib:
            if location:
                shapes[-1].lines.addPath(_outline(path))
        elif location := _location_for(path.attrib["id"], Role(path.attrib["class"]), body, used):
            used[location.id] += 1
            shapes.append(Shape(location, _outline(path), QPainterPath()))
    return shapes


def _paths(body: BodyPlan) -> list[ElementTree.Element]:
    if body.figure not in bundled.names_in("figures"):
        return []
    drawing = ElementTree.fromstring(bundled.text(f"figures/{body.figure}.svg"))
    parts = {group.attrib["id"]: group for group in drawing.findall("{*}g")}
    if not parts:
        return list(drawing)
    # A severed part has become a torso, so only its end or its name says what it was.
    by_its_end = (_PART_ENDING_IN.get(location.role) for location in body.locations)
    by_its_name = (name for name in parts if name in body.core.name.lower())
    return list(parts[next(filter(None, [*by_its_end, *by_its_name]), "limb")])


def _location_for(shape: str, role: Role, body: BodyPlan, used: Counter[str]) -> Location | None:
    drawn_so = (one for one in body.locations if _drawn_as(one) is role)
    drawn_with = (one for one in body.locations if one.role is _DRAWN_WITH.get(role))
    for alike in (drawn_so, drawn_with):
        if fitting := [one for one in alike if not _is_opposite(one.name.lower(), shape)]:
            return min(fitting, key=lambda one: (one.id != shape, used[one.id]))
    return None


def _is_opposite(name: str, shape: str) -> bool:
    return any(
        re.search(rf"\b({one})", name) and re.search(other, shape)
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _drawn_as(location: Location) -> Role:
    is_a_tail = location.role is Role.LIMB and "tail" in location.name.lower()
    return Role.TAIL if is_a_tail else location.role


def _outline(path: ElementTree.Element) -> QPainterPath:
    # Qt can paint an SVG file, but does not give out its outlines, which clicks need.
    outline = QPainterPath()
    for command, numbers in re.findall(r"([A-Z])([^A-Z]*)", path.attrib["d"]):
        step = {"M": "moveTo", "L": "lineTo", "C": "cubicTo", "Z": "closeSubpath"}[command]
        getattr(outline, step)(*map(float, numbers.split()))
    return QTransform.fromScale(-1, 1).map(outline) if "transform" in path.attrib else outline
