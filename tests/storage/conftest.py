import pytest
from tracker.storage.fight_store import FightStore

from tracker.storage.folders import Folders


@pytest.fixture
def start():
    """Starts the program's storage, as each launch does."""
    stores = []

    def launch():
        stores.append(FightStore(Folders.of_user()))
        stores[-1].warning = stores[-1].resume_latest()
        return stores[-1]

    yield launch
    for store in stores:
        store.release()
