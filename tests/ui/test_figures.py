"""The figures: a shape for each location, which can be seen and clicked."""

import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from support import Game

from tracker.model.body import BodyPlan, Location
from tracker.storage import bundled
from tracker.ui.widgets.basic import holder, row
from tracker.ui.widgets.body_figure import BodyFigure, Picture
from tracker.ui.widgets.cells import STRETCH, CellTable
from tracker.ui.widgets.figure_shapes import shapes_of

ROOT = Path(__file__).parents[2]
RED, GRAY = QColor("red"), QColor("gray")


def plan(figure, *places):
    locations = [
        Location(id=f"l{n}", name=name, role=role) for n, (name, role) in enumerate(places)
    ]
    return BodyPlan(name="Imported", figure=figure, locations=locations)


def drawn(body, name):
    """Where each of a location's shapes is."""
    return [one.outline.boundingRect() for one in shapes_of(body) if one.location.name == name]


@pytest.fixture
def figure(gm):
    made = BodyFigure(width=100)
    made.resize(100, 220)
    made.show()
    yield made
    made.close()


@pytest.mark.parametrize("name", bundled.names_in("bodies"))
def test_each_location_has_a_shape_that_can_be_clicked_on_a_small_figure(gm, figure, name):
    body, picked = bundled.body_plan(name), []
    ids = [location.id for location in body.locations]
    assert {shape.location.id for shape in shapes_of(body)} == set(ids)
    figure.show_body(body, dict.fromkeys(ids, GRAY))
    figure.picked.connect(picked.append)
    for place in ids:
        gm.click_location(figure, place)
    assert picked == ids


@pytest.mark.parametrize("name", bundled.names_in("bodies"))
def test_each_location_shows_its_own_color_where_it_is_clicked(figure, name):
    body = bundled.body_plan(name)
    figure.resize(300, 500)
    fills = {one.id: QColor(10 * n, 200, 0) for n, one in enumerate(body.locations)}
    figure.show_body(body, fills)
    image = figure.grab().toImage()
    points = (QPoint(x, y) for x in range(0, 300, 3) for y in range(0, 500, 2))
    under = ((figure.location_at(QPointF(point)), image.pixelColor(point)) for point in points)
    assert {place.id for place, color in under if place and color == fills[place.id]} == set(fills)


def test_a_missing_location_cannot_be_clicked_and_a_present_one_has_a_tooltip(figure):
    body = bundled.body_plan("blob")
    figure.show_body(body, {})
    assert figure.location_at(QPointF(50, 45)) is None
    figure.show_body(body, {"body": RED})
    for x in (49, 50):
        QTest.mouseMove(figure.windowHandle(), QPoint(x, 45))
    assert ">Body<" in figure.toolTip()


def test_an_imported_plan_is_drawn_by_role_and_side():
    body = plan("humanoid", ("Chest", "torso"), ("Right Arm", "arm"), ("Left Arm", "arm"))
    # The figure faces us. Each arm takes the hand too, since the plan has none.
    assert [box.center().x() < 0 for box in drawn(body, "Right Arm")] == [True, True]
    assert [box.center().x() > 0 for box in drawn(body, "Left Arm")] == [True, True]


def test_forelegs_are_in_front_whichever_a_plan_lists_first():
    body = plan("quadruped", ("Hindleg", "leg"), ("Foreleg", "leg"), ("Torso", "torso"))
    fore, hind = drawn(body, "Foreleg"), drawn(body, "Hindleg")
    assert len(fore) == len(hind) == 4
    assert max(box.right() for box in fore) < min(box.left() for box in hind)


def test_each_kind_of_severed_part_has_a_drawing_of_its_own():
    outlines = set()
    for place in ("left_arm", "left_leg", "left_hand", "left_foot"):
        game = Game().add("Troll", hp=20, traits=["independent_body_parts"])
        game.hit("Troll", "60 cut", place)
        (body,) = (who.sheet.body for who in game.state.combatants if who.part_of)
        assert {shape.location for shape in shapes_of(body)} == set(body.locations)
        outlines.add(shapes_of(body)[0].outline.boundingRect().getRect())
    assert len(outlines) == 4


@pytest.mark.parametrize(("drawing", "count"), [("humanoid", 3), ("humanoid", 99), ("unknown", 5)])
def test_a_location_without_a_shape_gets_a_tile_inside_the_figure(gm, drawing, count):
    body = plan(drawing, ("Body", "torso"), *((f"Tentacle {n}", "limb") for n in range(count)))
    area = QRectF(0, 0, 100, 220)
    tiles = Picture(body, area).tiles
    assert set(tiles) >= set(body.locations[1:])
    assert all(area.adjusted(-1, -1, 1, 1).contains(box) for box in tiles.values())


def test_a_tile_is_labelled_and_can_be_clicked(figure):
    pictures = []
    for name in ("Tentacle", "Stinger"):
        figure.show_body(plan("blob", ("Body", "torso"), (name, "limb")), {"l0": GRAY, "l1": RED})
        pictures.append(figure.grab().toImage())
    assert pictures[0] != pictures[1]
    assert figure.location_at(QPointF(50, 88)).name == "Stinger"


def test_the_figure_grows_with_its_panel_and_never_vanishes(gm):
    figure = BodyFigure(width=100)
    panel = holder(row(figure, CellTable("Wounds", {"Location": STRETCH})))
    panel.show()
    widths = []
    for size in ((50, 20), (500, 300), (1000, 900)):
        panel.resize(*size)
        gm.settle()
        widths.append(figure.width())
    panel.close()
    assert widths[0] == widths[1] == 100
    assert widths[2] > 200


def test_the_figures_are_package_data():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    patterns = settings["tool"]["setuptools"]["package-data"]["tracker.resources"]
    shipped = {path for pattern in patterns for path in (ROOT / "resources").glob(pattern)}
    assert set((ROOT / "resources" / "figures").iterdir()) <= shipped
