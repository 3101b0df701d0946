import pytest

from tracker.cli.play import carry_out
from tracker.describe.campaign import WORDS
from tracker.fight.campaign import new_campaign
from tracker.fight.campaign_timeline import CampaignTimeline
from tracker.fight.history import Fight
from tracker.storage.folders import Folders
from tracker.storage.store import Store


class Run:
    """One run of the program, without its window."""

    def __init__(self, **options):
        self.store = store = Store(Folders.of_user(), **options)
        known = store.campaigns()
        blank = new_campaign(Fight().state.rules, Fight())
        campaign = store.open(known[0][0]) if known else store.begin(blank)
        self.playing = CampaignTimeline(campaign, WORDS._replace(read=store.read))

    @property
    def fight(self):
        return self.playing.timeline.fight

    @property
    def said(self):
        return " ".join(self.store.database.notices)

    def play(self, *lines):
        for line in lines:
            carry_out(line, self.playing, is_kept=True)
            self.store.record(self.playing.campaign)
        return self

    def whole(self):
        for page in self.playing.campaign.pages.values():
            self.playing.fight_of(page)
        return self.playing.campaign

    def rows(self, query):
        return self.store.database.connection.execute(query).fetchall()


@pytest.fixture
def start():
    runs = []

    def launch(**options):
        runs.append(Run(**options))
        return runs[-1]

    yield launch
    for run in runs:
        run.store.release()
