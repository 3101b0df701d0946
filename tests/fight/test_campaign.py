import random
from contextlib import suppress

import pytest

from tracker.cli.play import carry_out
from tracker.describe.campaign import WORDS
from tracker.errors import InputError
from tracker.fight.campaign import CAMP, PageKind, new_campaign
from tracker.fight.campaign_timeline import CampaignTimeline
from tracker.fight.history import Fight
from tracker.fight.roster import Add, EditSheet
from tracker.model.conditions import Condition
from tracker.model.switches import Switches


def add(name, side="foe"):
    return f'/add {{"name": "{name}", "side": "{side}"}}'


class Table(CampaignTimeline):
    """Ann and Bob at the camp, and an orc prepared at the Ford."""

    def __init__(self):
        self.library = {}
        sources = WORDS._replace(creature=self.library.get)
        super().__init__(new_campaign(Switches(injury="hit_points")), sources)
        self.play(add("Ann", "party"), add("Bob", "party"), "/prepare Ford", add("Orc"), "/camp")

    def play(self, *lines):
        for line in lines:
            carry_out(line, self)

    @property
    def here(self):
        return {who.name: who for who in self.timeline.fight.state.combatants}

    def listed(self, kind):
        return [page.name for page in self.campaign.of_kind(kind)]

    def keep(self, name):
        self.go_to_camp({self.here[name].id})


@pytest.fixture
def table():
    return Table()


def test_start_lends_the_party_and_leaving_brings_it_back_wounded(table):
    table.play("/start Ford", "/next", "ann 2 cr", "orc 2 cr")
    with pytest.raises(InputError, match="still under way"):
        table.play("/camp")
    table.play("/end", "/camp")
    assert {name: bool(who.wounds) for name, who in table.here.items()} == {
        "Ann": True,
        "Bob": False,
    }
    assert (table.listed(PageKind.FOUGHT), table.listed(PageKind.PREPARED)) == (["Ford"], ["Ford"])
    table.play("/start Ford")
    assert (bool(table.here["Ann"].wounds), table.here["Orc"].wounds) == (True, {})


def test_starting_and_leaving_are_undone_and_redone(table):
    seen = [table.campaign]
    for line in ("/start Ford", "/next", "/end", "/camp"):
        table.play(line)
        seen.append(table.campaign)
    for earlier in reversed(seen[:-1]):
        table.undo()
        assert table.campaign == earlier
    for later in seen[1:]:
        table.redo()
        assert table.campaign == later


def test_a_deleted_encounter_comes_back_in_its_place(table):
    table.play("/prepare Cave", "/camp")
    before = table.campaign
    table.delete(table.named("Ford"))
    assert table.listed(PageKind.PREPARED) == ["Cave"]
    table.undo()
    assert (table.campaign, table.listed(PageKind.PREPARED)) == (before, ["Ford", "Cave"])
    with pytest.raises(InputError, match="cannot be deleted"):
        table.delete(table.campaign.pages[CAMP])


def test_each_kept_foe_stays_at_the_camp_however_often_it_is_run(table):
    for _ in range(3):
        table.play("/start Ford", "/next", "/end")
        (foe,) = (who for who in table.here.values() if who.side == "foe")
        table.keep(foe.name)
    kept = [who for who in table.here.values() if who.side == "foe"]
    assert [who.is_(Condition.AWAY) for who in kept] == [True] * 3


@pytest.mark.parametrize("side", ["foe", "ally"])
def test_a_namesake_does_not_replace_one_who_was_away(table, side):
    table.play("/set bob away")
    bob = table.here["Bob"]
    table.play("/start Ford", add("Bob", side), "/next", "/end")
    table.keep("Bob")
    assert (set(table.here), table.here["Bob"]) == ({"Ann", "Bob", "Bob 2"}, bob)


def test_an_ally_is_there_once_on_a_second_run(table):
    table.play("/prepare Ford", add("Guide", "ally"), "/start", "/next", "guide 2 cr", "/end")
    table.play("/start Ford")
    assert (set(table.here), bool(table.here["Guide"].wounds)) == (
        {"Ann", "Bob", "Guide", "Orc"},
        True,
    )


def test_rules_changed_on_a_prepared_page_are_the_campaigns(table):
    def rules():
        return {table.fight_of(one).state.rules.injury for one in table.campaign.pages.values()}

    table.play("/prepare Ford", f"/rules injury={Switches().injury}")
    assert rules() == {Switches().injury}
    table.undo()
    assert rules() == {"hit_points"}


def test_a_prepared_encounter_follows_the_library_until_it_is_edited(table):
    wolf = table.here["Ann"].sheet.but(name="Wolf")
    table.play("/prepare Den")
    table.take(Add(sheet=wolf, entry="wolf", number=2))
    own = wolf.but(name="Wolf 2", hp=7)
    table.take(EditSheet(combatant=table.here["Wolf 2"].id, side="foe", sheet=own))
    table.library["wolf"] = wolf.but(hp=20)
    table.play("/camp", "/start Den")
    assert [table.here[name].sheet.hp for name in ("Wolf 1", "Wolf 2")] == [20, 7]


def old_fight():
    other = Table()
    other.play("/start Ford", "/next", "ann 2 cr", "/end")
    return other.timeline.fight


def test_a_loose_fight_touches_the_party_only_when_the_gm_says_so(table):
    party = table.here
    table.bring_in(old_fight(), "Old")
    loose = table.page
    table.play("/camp")
    assert (table.here, table.listed(PageKind.LOOSE)) == (party, ["Old"])
    table.open(loose)
    table.take_the_party()
    assert (len(table.timeline.fight.state.combatants), bool(table.here["Ann"].wounds)) == (2, True)


def test_a_party_that_has_no_journal_yet_is_not_replaced_by_a_loose_fights():
    start = Fight.starting_at(Table().timeline.fight.state)
    playing = CampaignTimeline(new_campaign(start.state.rules, start), WORDS)
    playing.go_to_camp()
    party = playing.timeline.fight.state.combatants
    playing.bring_in(old_fight(), "Old")
    playing.go_to_camp()
    assert playing.timeline.fight.state.combatants == party


def test_a_fought_page_refuses_every_change(table):
    table.play("/start Ford", "/next", "/end", "orc 2 cr", "/undo", "/camp")
    table.open(*table.campaign.of_kind(PageKind.FOUGHT))
    fought = table.page
    for line in ("orc 2 cr", "/next", "/undo", "/redo"):
        with pytest.raises(InputError):
            table.play(line)
    assert (table.page, table.undo_name, table.redo_name) == (fought, None, None)


@pytest.mark.parametrize("seed", range(6))
def test_playing_spoils_no_preparation_and_loses_nobody(table, seed):
    chance, party = random.Random(seed), {who.id for who in table.here.values()}
    table = CampaignTimeline(table.campaign, WORDS)
    ford, first = table.named("Ford"), table.campaign
    lines = ["/start Ford", "/next", "/end", "/camp", "/undo", "/redo"] * 2
    lines += ["orc 1 cr", "ann 1 cr", "/set bob away", "/unset bob away", "/time 1 h"]
    lines += [add("Bob"), add("Bob", "ally"), "keep"]
    for _ in range(80):
        line = chance.choice(lines)
        # Further back is the making of the party.
        if line == "/undo" and table.campaign == first:
            continue
        with suppress(InputError):
            if line == "keep":
                table.go_to_camp({who.id for who in table.timeline.fight.state.combatants})
            else:
                carry_out(line, table)
        at_camp = table.fight_of(table.campaign.pages[CAMP]).state.combatants
        assert party <= {who.id for who in at_camp}
        assert len({who.name for who in at_camp}) == len(at_camp)
        assert table.named("Ford") == ford
