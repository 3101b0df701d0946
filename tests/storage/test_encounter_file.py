import json

import pytest
from format_samples import VERSIONS, sample
from hypothesis import given
from hypothesis import strategies as st
from support import Game, damaged

from tracker.describe.overview import chips
from tracker.errors import InputError
from tracker.storage import documents, encounter_file


@pytest.fixture(scope="module")
def fight():
    game = Game().add("Zoë <b>é</b>", armor=[{"ep": "inf"}])
    game.hit("Zoë <b>é</b>", "3 cut")
    return game.fight


@pytest.fixture(scope="module")
def document(fight):
    return json.loads(encounter_file.encode(fight))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_opens_however_an_editor_saved_it(fight, document, encoding):
    text = json.dumps(document, indent=3, sort_keys=True, ensure_ascii=False)
    assert encounter_file.decode(text.replace("\n", "\r\n").encode(encoding)) == fight


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "gurps-combat-tracker encounter", "vers', "cut short"),
        (b'{"a": [1,\n]}', "comma is left"),
        (b"// my fight\n{}", "no comments"),
        (b'{"text": "\\ud800"}', "half of a character"),
        (b"[1]", "JSON object"),
        (b'{"version": 5, "profile": {}}', "not one of this program's encounter files"),
        (b'{"format": "gurps-combat-tracker encounter", "version": 99, "x": 1}', "newer version"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too many digits"),
        (b"[" + b"0," * documents.MAX_VALUES, "more than 5,000,000 values"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "not UTF-8 text"),
        ('{\n "é": "Zo'.encode() + b'\xeb"}', r"0xEB .*\(line 2, column 10\). Save it as UTF-8"),
        (b'{"text": "\xed\xa0\x80"}', "half of a character"),
        ('{"text": "\ud800"}'.encode("utf-16", "surrogatepass"), "half of a character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_an_encounter_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        encounter_file.decode(data)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.encounter"
    with path.open("wb") as file:
        file.truncate(documents.MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than 100 MB"):
        encounter_file.read(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"severity": -3',
            '"severity": "bad"',
            "“Zoë <b>é</b>” > wounds > torso > severity: should be a whole number",
        ),
        ('"days": "5"', '"days": "1e999999999"', "days: should be a number"),
        (
            '"wounds": {"torso"',
            '"wounds": {"tail"',
            "“Zoë <b>é</b>” > wounds: the body has no location “tail”",
        ),
    ],
)
def test_an_error_names_the_field_and_the_combatant(document, old, new, message):
    text = json.dumps(document, ensure_ascii=False).replace(old, new)
    with pytest.raises(InputError, match=message):
        encounter_file.decode(text.encode())


@pytest.mark.parametrize("version", VERSIONS)
@given(data=st.data())
def test_any_damage_is_refused_or_gives_a_fight_that_can_be_shown(version, data):
    document = json.loads(sample(version, "encounter").read_bytes())
    try:
        fight = encounter_file.decode(json.dumps(damaged(document, data)).encode())
    except InputError:
        return
    assert all(isinstance(chips(who, fight.state.rules), list) for who in fight.state.combatants)
    assert encounter_file.decode(encounter_file.encode(fight)) == fight
