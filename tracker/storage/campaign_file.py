"""A whole campaign as one file."""

from pathlib import Path

from tracker.errors import InputError
from tracker.fight.campaign import CAMP, Campaign, Page, PageKind
from tracker.model.base import Frozen, Name
from tracker.storage import documents
from tracker.storage.disk import DiskError
from tracker.storage.encounter_file import StoredFight
from tracker.storage.portraits import Portraits

SUFFIX = ".campaign"
_KIND = "campaign"


class StoredPage(Frozen):
    id: str
    kind: PageKind
    name: str = ""
    summary: str = ""
    origin: str | None = None
    fight: StoredFight


class StoredCampaign(Frozen):
    name: Name
    open: str = CAMP
    pages: tuple[StoredPage, ...]


def is_one(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def encode(campaign: Campaign) -> bytes:
    """Every page must have been read. Where the GM keeps files is left out."""
    pages = []
    for page in campaign.pages.values():
        assert page.fight
        fields = {name: getattr(page, name) for name in StoredPage.model_fields}
        pages.append(StoredPage(**fields | {"fight": StoredFight.of(page.fight)}))
    stored = StoredCampaign(name=campaign.name, open=campaign.open, pages=tuple(pages))
    with documents.collector_paused():
        return documents.encode(_KIND, stored)


def read(path: Path) -> Campaign:
    """It gets a new id, so that it never takes the place of the one that was exported."""
    try:
        with documents.collector_paused():
            document = documents.parse_object(documents.read_bytes(path))
            _, content = documents.unstamped(_KIND, document)
            Portraits().put_back(content)
            return _checked(documents.validate(StoredCampaign, content))
    except DiskError:
        raise
    except InputError as error:
        raise InputError(f"Could not open {path.name}. {error}") from None


def _checked(stored: StoredCampaign) -> Campaign:
    pages = {
        one.id: Page(**one.model_dump(exclude={"fight"}), fight=one.fight.fight())
        for one in stored.pages
    }
    campaign = Campaign(name=stored.name, pages=pages, open=stored.open)
    if len(pages) < len(stored.pages):
        raise InputError("pages: two have the same id")
    if [page.id for page in campaign.of_kind(PageKind.CAMP)] != [CAMP]:
        raise InputError(f"pages: there must be one camp, with the id “{CAMP}”")
    if len(campaign.of_kind(PageKind.UNDER_WAY)) > 1:
        raise InputError("pages: only one fight can be under way")
    if stored.open not in pages:
        raise InputError(f"open: no page has the id “{stored.open[:40]}”")
    return campaign
