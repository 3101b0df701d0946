"""Records that are constants skip validation, so that importing them builds no schema."""

import subprocess
import sys

import pytest

from tracker.model.effect import Effect
from tracker.rules.effects import ARM_OUT, LOSES_TURN, READY_MADE

BUILT = """
import tracker.ui.app
from tracker.model.base import Frozen

def built(model):
    own = [model.__name__] if model.__pydantic_complete__ else []
    return own + [name for child in model.__subclasses__() for name in built(child)]

print(*built(Frozen))
"""


def test_importing_the_window_builds_no_schema():
    done = subprocess.run([sys.executable, "-c", BUILT], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []


@pytest.mark.parametrize("effect", [*READY_MADE, ARM_OUT, LOSES_TURN], ids=lambda one: one.name)
def test_a_ready_made_effect_is_valid(effect):
    assert Effect.model_validate_json(effect.model_dump_json()) == effect
