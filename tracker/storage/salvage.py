"""Reading what is sound in a library or in settings, whose parts do not depend on each other."""

import contextlib
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tracker.errors import InputError
from tracker.model.base import explain
from tracker.storage import documents
from tracker.storage.portraits import Portraits
from tracker.text import first_few

_Model = TypeVar("_Model", bound=BaseModel)
_Place = tuple[int | str, ...]
_NAMES_SHOWN = 5
# An entry of a list or a key of an object, directly under a field of the file.
_PART_DEPTH = 2


def sound_parts(model: type[_Model], content: dict[str, Any]) -> tuple[_Model, str | None]:
    """Leave out each unknown key and each bad part. Also returns the cause, if there were any."""
    causes: list[str] = []
    left_out: list[str] = []
    try:
        Portraits().put_back(content)
    except InputError as error:
        causes.append(str(error))
    # Unknown keys first, since an entry may be sound without them.
    for choose in (_unknown_keys, _bad_parts):
        try:
            return model.model_validate(content), _summary(causes, left_out)
        except ValidationError as error:
            causes.append(explain(error, content))
            left_out += _leave_out(content, choose(error))
    return documents.validate(model, content), _summary(causes, left_out)


def _unknown_keys(error: ValidationError) -> list[_Place]:
    return [fault["loc"] for fault in error.errors() if fault["type"] == "extra_forbidden"]


def _bad_parts(error: ValidationError) -> list[_Place]:
    return list(dict.fromkeys(fault["loc"][:_PART_DEPTH] for fault in error.errors()))


def _leave_out(content: dict[str, Any], places: list[_Place]) -> list[str]:
    """Returns what the GM would call each."""
    names = []
    # The last first, so that the entries of a list keep their numbers meanwhile.
    for *path, key in reversed(places):
        # Inside a union, a place has steps that the file lacks; then the whole part goes later.
        with contextlib.suppress(LookupError, TypeError):
            holder: Any = content
            for step in path:
                holder = holder[step]
            names.append(_name_of(holder.pop(key), key))
    return names[::-1]


def _summary(causes: list[str], left_out: list[str]) -> str | None:
    sentences, names = list(dict.fromkeys(causes)), list(dict.fromkeys(left_out))
    if names:
        sentences.append(f"Left out: {first_few(names, _NAMES_SHOWN)}")
    return ". ".join(sentences) or None


def _name_of(part: object, key: int | str) -> str:
    if isinstance(key, str):
        return f"“{key[:40]}”"
    for inner in part.values() if isinstance(part, dict) else ():
        if isinstance(inner, dict) and isinstance(name := inner.get("name"), str):
            return f"“{name[:40]}”"
    return f"no. {key + 1}"
