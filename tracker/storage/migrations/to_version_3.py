"""From version 2 to version 3. This imports no model, since the models move on."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

STEP: dict[str, Callable[[Json], Json]] = {
    "encounter": dict,
    "header": dict,
    "change": dict,
    "library": dict,
    "settings": dict,
}
