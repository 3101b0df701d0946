"""The camp and the preparing page, by mouse."""

import json

import pytest
from parts.campaign import Campaign

from tracker.describe.campaign import WORDS
from tracker.fight.campaign import Page, PageKind
from tracker.fight.campaign_timeline import CampaignTimeline
from tracker.model.combatant import Side
from tracker.model.conditions import Condition


@pytest.fixture
def camp(gm):
    """With two in the party."""
    gm.add("Aldric", side="Party")
    gm.add("Wren", side="Party")
    pages = Campaign(gm)
    pages.back()
    assert pages.kind == "camp"
    return pages


@pytest.fixture
def ford(gm, camp):
    """Being prepared, with three orcs."""
    camp.new_encounter("Ford")
    gm.add("Orc", number=3)
    return camp


def begin(gm):
    gm.push("Start the fight")
    gm.push("Start fight")


def test_a_page_s_own_panels_wait_until_it_is_shown(gm):
    page = gm.window.page
    assert (page.encounters, page.creatures, page.notes) == (None, None, None)


def test_the_camp_has_fp_and_no_turns(gm, camp):
    assert gm.round == "Day 1, 00:00"
    assert gm.row("Wren")["FP"] == "10/10"
    assert "Ammunition" in gm.roster.columns
    assert "Dodge" not in gm.roster.columns
    assert not any(gm.actions[one].isEnabled() for one in ("next_turn", "end_fight", "reserve"))
    gm.push("+ Add a character")
    gm.type("Tam\n")
    assert gm["Tam"].side is Side.PARTY


def test_the_wounded_have_their_time_to_heal_and_make_tending_blue(gm, camp):
    assert camp.blue is None
    gm.hit("/rules injury=hit_points")
    gm.hit("aldric 3 cr")
    # A roll a day against HT 10 gives 1 HP half of the time.
    assert "6 days" in gm.roster.chips("Aldric")
    assert camp.blue == "Tend the wounded"


def test_the_journal_goes_by_day(gm, camp):
    gm.push("+ Add a note")
    gm.type("At the inn\n")
    gm.hit("/time 26h")
    gm.push("+ Add a note")
    gm.type("On the road\n")
    assert gm.round == "Day 2, 02:00"
    marks = ("Day 1", "At the inn", "Day 2", "On the road")
    assert tuple(one for one in camp.journal if one in marks) == marks


def test_who_is_away_stays_out_of_the_fight(gm, ford):
    ford.back()
    gm.roster.choose("Wren", "Away")
    assert gm.roster.chips("Wren") == ["Away"]
    ford.push("Ford", "Start")
    assert sorted(gm.names) == ["Aldric", "Orc 1", "Orc 2", "Orc 3"]
    ford.back()
    gm.roster.choose("Wren", "Back with the party")
    assert gm.roster.chips("Wren") == []


def test_the_library_adds_a_creature_at_each_click(gm, camp):
    camp.new_encounter("Ford")
    assert (camp.title, gm.round, camp.blue) == ("Ford", "Preparing", "Start the fight")
    camp.search("bandit")
    camp.add("Bandit")
    camp.add("Bandit")
    assert [name.split()[0] for name in gm.names] == ["Bandit", "Bandit"]
    assert not gm.actions["pass_time"].isEnabled()
    camp.back()
    assert camp.summary("Ford") == "Bandit ×2"


def test_encounters_are_renamed_duplicated_and_deleted_with_undo(gm, ford):
    ford.click_title()
    gm.type("Never mind")
    gm.press("Esc")
    assert ford.title == "Ford"
    ford.click_title()
    gm.type("Salt & <b>")
    ford.back()
    ford.push("Salt & <b>", "⋯")
    ford.choose("Duplicate")
    ford.push("Salt & <b> 2", "⋯")
    ford.choose("Rename")
    gm.type("Mine\n")
    ford.push("Salt & <b>", "⋯")
    ford.choose("Delete")
    assert ford.encounters == ["Mine"]
    gm.push(gm.undo_label)
    assert ford.encounters == ["Salt & <b>", "Mine"]


def test_the_campaign_is_renamed_from_its_menu(gm, camp):
    camp.click_title()
    camp.choose("Rename")
    gm.type("The Salt Road\n")
    assert camp.title == "The Salt Road"


def test_notes_are_kept_however_the_page_is_left(gm, ford):
    ford.write_notes("One.")
    gm.wait_until(lambda: gm.fight.state.notes == "One.")
    ford.write_notes("Two.")
    written = ford.notes
    ford.back()
    assert ford.notes is None
    ford.push("Ford", "Edit")
    assert ford.notes == written
    ford.write_notes("Three.")
    written = ford.notes
    begin(gm)
    assert ford.notes is None
    gm.push("▸ Notes, for the GM only")
    assert ford.notes == written
    assert all(word in written for word in ("One.", "Two.", "Three."))
    assert not any("Three" in f"{line.text} {line.for_players}" for line in gm.fight.log)


def test_closing_the_window_keeps_the_notes(gm, ford):
    ford.write_notes("Last words")
    gm.window.close()
    assert gm.fight.state.notes == "Last words"


def test_too_much_text_leaves_the_notes_as_they_were(gm, ford, qapp):
    ford.write_notes("Short")
    qapp.clipboard().setText("x" * 20_000)
    gm.press("Ctrl+V")
    assert (ford.notes, gm.fight.state.notes) == ("Short", "Short")
    assert "20,000" in gm.notice


def test_reserves_come_in_waves(gm, ford):
    def waiting():
        return sorted(name for name in gm.names if gm[name].is_(Condition.IN_RESERVE))

    gm.roster.choose("Orc 1", "Keep in reserve")
    ford.set_wave("Orc 2", 2)
    ford.set_wave("Orc 3", 3)
    assert gm.roster.chips("Orc 2") == ["In reserve, wave 2"]
    begin(gm)
    gm.push("Bring in")
    assert waiting() == ["Orc 2", "Orc 3"]
    gm.hit("/reinforce")
    assert waiting() == ["Orc 3"]


def test_surprise_is_offered_before_round_one(gm, ford):
    gm.push("Start the fight")
    gm.push("Surprise the foes")
    surprised = [name for name in gm.names if gm[name].is_(Condition.SURPRISED)]
    assert sorted(surprised) == ["Orc 1", "Orc 2", "Orc 3"]
    assert not any("GM only" in label for label in gm.buttons)


def test_another_encounter_is_prepared_while_the_camp_is_closed(gm, ford):
    begin(gm)
    ford.back()
    ford.choose("New encounter")
    gm.type("Mine\n")
    assert (ford.kind, ford.title, ford.blue) == ("prepared", "Mine", None)
    ford.back()
    ford.choose("Back to Ford")
    assert gm.round == "Round 1"


def test_a_fought_encounter_is_read_and_run_again(gm, ford):
    begin(gm)
    gm.push("End the fight")
    assert ford.blue == "To the camp"
    gm.push("To the camp")
    assert ford.encounters == ["Ford", "▸ 1 fought"]
    ford.push("Ford", "⋯")
    ford.choose("Rename")
    gm.type("The ford\n")
    ford.toggle_the_fought()
    ford.push("Ford", "Read")
    assert gm.round == "Fought"
    assert not any(gm.actions[one].isEnabled() for one in ("hit", "add", "next_turn", "remove"))
    gm.push("Run again")
    assert (ford.kind, len(gm.names)) == ("under_way", 5)


def test_a_foe_who_yielded_can_be_kept(gm, ford):
    begin(gm)
    gm.hit("/set o2 yielded")
    gm.hit("/set o3 yielded")
    gm.push("End the fight")
    gm.push("To the camp")
    ford.keep("Orc 2")
    ford.choose("Go to the camp")
    assert (ford.kind, sorted(gm.names)) == ("camp", ["Aldric", "Orc 2", "Wren"])


def test_a_loose_fight_gives_its_party_only_when_asked(gm, camp):
    fight = gm.fight
    gm.roster.choose("Wren", "Remove")
    gm.program.controller.go(lambda playing: playing.bring_in(fight, "Old"))
    camp.back()
    assert gm.names == ["Aldric"]
    camp.push("Old", "Resume")
    gm.push("Take this party to the camp")
    assert (camp.kind, sorted(gm.names)) == ("camp", ["Aldric", "Wren"])


def test_the_fought_are_listed_newest_first_without_being_read(gm, camp):
    fought = [Page(kind=PageKind.FOUGHT, name=f"Fight {n}", summary="1 round") for n in range(200)]
    controller = gm.program.controller
    campaign = controller.playing.campaign.having(*fought)
    controller.playing = CampaignTimeline(campaign, WORDS)
    gm.window.page.show_fight()
    gm.settle()
    camp.toggle_the_fought()
    assert camp.encounters[:2] == ["▾ 200 fought", "Fight 199"]
    assert len(camp.encounters) == 201


def test_a_started_encounter_is_ready_and_then_ended(gm, ford):
    gm.push("Start the fight")
    assert gm.round == "Ready"
    gm.push("Start fight")
    gm.push("End the fight")
    assert gm.round == "Ended"


def test_comings_and_goings_are_told_in_plain_words(gm, ford):
    gm.roster.choose("Orc 1", "Keep in reserve")
    ford.back()
    gm.roster.choose("Wren", "Away")
    gm.roster.choose("Wren", "Back with the party")
    assert ford.journal[-2:] == ["Wren is away.", "Wren is back with the party."]
    ford.push("Ford", "Start")
    gm.push("Start fight")
    gm.push("Bring in")
    assert gm.fight.log[-1].text == "Orc 1 comes in from the reserve."


def test_a_fought_encounter_has_no_links_that_do_nothing(gm, ford):
    links = {"Bring in", "+ condition"}
    gm.roster.choose("Orc 1", "Keep in reserve")
    begin(gm)
    assert links <= set(gm.buttons)
    gm.push("End the fight")
    gm.push("To the camp")
    ford.push("Ford", "⋯")
    ford.choose("Delete")
    ford.toggle_the_fought()
    ford.push("Ford", "Read")
    page = gm.window.page
    assert not page.roster.bring_in.isVisible()
    assert not page.wounds.buttons["conditions"].isVisible()


def test_a_long_undo_leaves_the_other_buttons_whole(gm, ford):
    gm.add("Grishnak the Unwashed, Scourge of the Nine Fords")
    begin(gm)
    gm.hit("grishnak 1 cr")
    bar = gm.window.page.top_bar
    assert bar.undo.width() < bar.undo.sizeHint().width()
    assert all(one.width() == one.sizeHint().width() for one in (bar.end, bar.next_turn))


def test_a_character_without_a_name_is_not_called_a_foe(gm, camp):
    gm.push("+ Add a character")
    gm.type("\n")
    assert gm["Character"].side is Side.PARTY


def second_campaign(gm, camp):
    camp.click_title()
    camp.choose("New campaign")
    gm.type("Tuesdays\n")


def switch_to(camp, name):
    camp.click_title()
    camp.choose(f"Open {name}")


def test_each_campaign_has_its_own_party_and_encounters(gm, ford):
    ford.back()
    second_campaign(gm, ford)
    assert (ford.title, gm.names, ford.encounters) == ("Tuesdays", [], [])
    gm.add("Tam", side="Party")
    switch_to(ford, "My campaign")
    assert (sorted(gm.names), ford.encounters) == (["Aldric", "Wren"], ["Ford"])
    switch_to(ford, "Tuesdays")
    assert (gm.names, ford.encounters) == (["Tam"], [])


def test_an_encounter_is_copied_to_another_campaign(gm, ford):
    ford.write_notes("At dusk")
    ford.back()
    second_campaign(gm, ford)
    switch_to(ford, "My campaign")
    ford.push("Ford", "⋯")
    ford.choose("Copy to another campaign")
    ford.choose("Tuesdays")
    assert (gm.notice, ford.encounters) == ("Ford is copied to Tuesdays.", ["Ford"])
    switch_to(ford, "Tuesdays")
    ford.push("Ford", "Edit")
    assert (gm.names, ford.notes) == (["Orc 1", "Orc 2", "Orc 3"], "At dusk")


def test_the_camp_counts_ammunition(gm, camp):
    bow = {"name": "Bow", "damage": "1d imp", "range": "150/200", "shots": 1, "spare": 5}
    rifle = {"name": "Rifle", "damage": "5d pi", "range": "500/3000", "shots": 30, "spare": 60}
    for name, attack in (("Ann", bow), ("Bo", rifle)):
        gm.hit(f"/add {json.dumps({'name': name, 'side': 'party', 'attacks': [attack]})}")
    left = [gm.row(name)["Ammunition"] for name in ("Ann", "Bo", "Wren")]
    assert left == ["5 arrows", "30 + 60 rounds", "–"]
