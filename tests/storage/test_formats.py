"""A file of each released format version must keep opening, whole. Never regenerate these."""

import json
import shutil
from pathlib import Path

from pydantic_core import PydanticUndefined, to_jsonable_python

from tracker.fight.history import AnyAction, History
from tracker.model.base import Frozen
from tracker.storage import encounter_file, journal
from tracker.storage.library import Library
from tracker.storage.settings import open_settings

FORMATS = Path(__file__).parents[1] / "data" / "formats"


def holds(whole, stored):
    """Whether everything that was stored is still there; a later version may add to it."""
    if isinstance(stored, dict):
        return all(key in whole and holds(whole[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(whole) == len(stored) and all(map(holds, whole, stored))
    return whole == stored


def stored(name):
    document = json.loads((FORMATS / name).read_bytes())
    return {key: value for key, value in document.items() if key not in ("format", "version")}


def defaults(base=Frozen):
    """The default of every field of every model, as it would be written."""
    found = {}
    for model in base.__subclasses__():
        fields = model.model_fields.items()
        blank = {
            n: to_jsonable_python(f.default)
            for n, f in fields
            if f.default is not PydanticUndefined
        }
        found |= {model.__name__: blank} | defaults(model)
    return found


def test_an_encounter_of_version_1():
    fight, _ = encounter_file.read(FORMATS / "version-1.encounter")
    assert holds(
        encounter_file.StoredFight.of(fight).model_dump(mode="json"), stored("version-1.encounter")
    )
    assert len({type(done.action) for done in fight.done}) == 18
    history = History(fight)
    history.undo()
    assert history.fight.done == fight.done[:-1]


def test_a_working_copy_of_version_1():
    found = journal.read((FORMATS / "version-1.journal").read_bytes())
    assert found.fight == encounter_file.read(FORMATS / "version-1.encounter")[0]
    assert (found.header.edited, found.torn) == (True, False)


def test_settings_and_a_library_of_version_1(tmp_path):
    for kind in ("settings", "library"):
        shutil.copy(FORMATS / f"version-1.{kind}", tmp_path / f"{kind}.json")
    assert holds(
        open_settings(tmp_path).value.model_dump(mode="json"), stored("version-1.settings")
    )
    library = Library(tmp_path)
    entries = [entry.model_dump(mode="json") for entry in (*library.own, *library.deleted())]
    assert holds({"entries": entries}, stored("version-1.library"))


def test_no_default_of_version_1_has_changed():
    """Files leave defaults out, so changing one would change what old files mean."""
    released, now = json.loads((FORMATS / "version-1.defaults").read_bytes()), defaults()
    assert {action.__name__ for action in AnyAction.__args__} <= now.keys()
    assert [name for name in released if not holds(now[name], released[name])] == []
