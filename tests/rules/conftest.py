import pytest


@pytest.fixture(autouse=True, scope="module")
def home(tmp_path_factory):
    """The rules write no files, and a folder for each test would slow the mutation run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMBAT_TRACKER_HOME", str(tmp_path_factory.mktemp("home")))
        yield
