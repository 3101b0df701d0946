import gc
import itertools
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tracker.dice import rolling

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if windows := os.environ.get("WINDIR"):
    # Off screen, Qt finds no fonts there by itself, and every width would be wrong.
    # Wine has none of its own, but can read those of its host.
    fonts = Path(windows, "Fonts")
    of_the_host = "Z:/usr/share/fonts/truetype/dejavu"
    os.environ.setdefault("QT_QPA_FONTDIR", str(fonts) if any(fonts.glob("*.ttf")) else of_the_host)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What has been imported lasts until the end, so the collector need never look at it."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a loss of power would tell the difference. A closed file is still refused."""
    monkeypatch.setattr(os, "fsync", os.fstat)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and every program that it starts, out of the user's real folders."""
    monkeypatch.setenv("COMBAT_TRACKER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_dice_every_run(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr(rolling, "new_seed", lambda: f"seed{next(seeds)}")
