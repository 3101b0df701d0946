from PySide6.QtWidgets import QApplication

from tracker.ui.dialogs.wound_cards import card_html


def test_the_hit_dialog_shows_the_odds_before_the_roll(example):
    example.pick("Goblin 1")
    example.press("F2")
    example.type("1d cr")
    bars = example.dialog.odds
    example.wait_until(lambda: bars.bars)
    assert (
        bars.accessibleName()
        == "No wound 17%, Scratch 17%, Minor Wound 33%, Major Wound 33%, Armor breached 83%"
    )


def test_typing_does_not_wait_for_the_odds(example):
    example.press("F2")
    example.click(example.dialog.damage.gun)
    example.fill(example.dialog.damage.amount, "6dx100 pi")
    assert example.dialog.odds.bars == []
    example.wait_until(lambda: example.dialog.odds.bars)
    assert example.dialog.odds.accessibleName().startswith("Total Destruction 100%")


def test_comparing_armor_attacks_and_house_rules(example):
    example.pick("Brother Tam")
    example.do("compare")
    dialog = example.dialog
    example.fill(dialog.form["damage"], "7 cut")
    example.press("Alt+A", "Alt+A")
    third, fourth = dialog.columns[2:]
    example.choose(third.form["armor"], "Mail shirt")
    example.choose(third.form["but"], "Accumulation: Off")
    example.choose(fourth.form["rules"], "By the book")
    example.fill(fourth.damage, "1d imp")
    example.wait_until(lambda: "7.0" in fourth.verdict.text())
    # In mail it is a −2, and two rolls against HT 12 + 2 + Fit must fail, 10 times in 216 each.
    assert [one.verdict.text() for one in dialog.columns] == [
        "Hits to cripple: 44.2",
        "Hits to cripple: 1.0",
        "Hits to cripple: never",
        "Average injury: 7.0 HP",
    ]
    assert not dialog.more.isEnabled()
    assert not dialog.grab().isNull()


def test_wound_cards_are_a_page_for_each_of_the_party(example, tmp_path):
    example.choose_file(tmp_path / "cards.pdf")
    example.press("Ctrl+P", "Return")
    assert (tmp_path / "cards.pdf").read_bytes().count(b"/Type /Page\n") == 3


def test_names_stay_text_in_cards_and_exports(gm, tmp_path):
    gm.add("<b>Orc</b> *x*")
    gm.hit("5 cr")
    assert "&lt;b&gt;Orc" in card_html(gm.fight.state.combatants[0], gm.fight.state.rules)
    gm.choose_file(tmp_path / "log.md")
    gm.reach("export_full_log", "copy")
    exported = (tmp_path / "log.md").read_text("utf-8")
    assert r"- Hit on \<b\>Orc\</b\> \*x\*, torso, 5 cr" in exported
    assert "  - Severity: −2" in exported
    assert QApplication.clipboard().text().splitlines()[1] == "Damage: 5 cr"


def test_the_players_window_stays_open_when_the_text_size_changes(example):
    example.press("Ctrl+Shift+P")
    example.menu("Larger text")
    example.menu("Players’ screen")
    example.menu("Next turn")
    (window,) = example.window.findChildren(type(example.dialog))
    assert window.view.acting == "Brother Tam"
