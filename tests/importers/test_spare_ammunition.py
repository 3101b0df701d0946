"""Spare ammunition, from a sheet's equipment."""

import pytest
from sheets import GCA, gcs, item


def shooter(name, shots="1(2)"):
    mode = {"id": "W1", "range": "100/200", "shots": shots, "calc": {"damage": "1d imp"}}
    return item(name, weapons=[mode])


BOWS = [shooter("Yew Longbow"), shooter("Crossbow"), shooter("Sling")]
GUNS = [shooter("Auto Pistol, 9x19mm", "15+1(3)"), shooter("Revolver, .38", "6(3i)")]


@pytest.mark.parametrize(
    ("weapons", "name", "quantity", "spare"),
    [
        (BOWS, "Arrow, Barbed", 14, [14, None, None]),
        (BOWS, "Arrows (12)", 2, [24, None, None]),
        (BOWS, "Arrow", 0, [0, None, None]),
        (BOWS, "Crossbow Bolt", 9, [None, 9, None]),
        (BOWS, "Sling Bullet", 30, [None, None, 30]),
        (BOWS, "Arrow Quiver", 1, [None, None, None]),
        (BOWS, "Bolt Cutters", 1, [None, None, None]),
        (GUNS, "Magazine, 9mm", 2, [30, None]),
        (GUNS, "Auto Pistol Magazine", 3, [45, None]),
        (GUNS, "33-round magazine, 9x19mm", 1, [33, None]),
        (GUNS, "Cartridges, .38, box of 50", 1, [None, 50]),
        (GUNS, "9x19mm", 40, [40, None]),
        (GUNS, "Ammo, .45", 20, [None, None]),
        (GUNS, "Silencer, 9mm", 1, [None, None]),
        (GUNS, "Magazine Pouch", 1, [None, None]),
        ([GUNS[1], GUNS[1]], "Ammo, .38", 25, [13, 12]),
    ],
)
def test_ammunition_goes_to_the_weapon_that_takes_it(read, weapons, name, quantity, spare):
    sheet = read(gcs(equipment=[*weapons, item(name, quantity=quantity)]))
    assert [one.spare for one in sheet.attacks] == spare


def test_what_is_in_a_quiver_counts_and_what_is_at_home_does_not(read):
    arrows = [item("Arrow", quantity=6), item("Fire Arrow", quantity=2)]
    document = gcs(equipment=[BOWS[0], item("Quiver", children=arrows)], other_equipment=arrows)
    assert read(document).attacks[0].spare == 8


def test_gca_gives_a_count(read):
    bow = (
        "<trait><name>Short Bow</name><attackmodes><attackmode><chardamage>1d</chardamage>"
        "<chardamtype>imp</chardamtype><charrangemax>150</charrangemax>"
        "<charshots>1(2)</charshots></attackmode></attackmodes></trait>"
        "<trait><name>Arrow</name><count>18</count></trait>"
    )
    sheet = read(GCA.replace("<equipment>", f"<equipment>{bow}"), name="a.gca5")
    assert [one.spare for one in sheet.attacks if one.name == "Short Bow"] == [18]
