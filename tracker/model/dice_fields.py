"""Fields that hold dice or damage. They take a value or its text, and are written as text."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, GetPydanticSchema
from pydantic_core import core_schema

from tracker.dice.amounts import MAX_DICE_TO_ROLL
from tracker.dice.damage import NO_TYPE, Damage
from tracker.dice.expression import Dice
from tracker.dice.parser import MAX_LENGTH, parse_dice, read_damage, read_typed_damage
from tracker.errors import DamageTextError


def _as_text(kind: type, read: Callable[[str], object], most: int | None = None) -> Any:
    def validate(given: object, check_text: Callable[[object], str]) -> object:
        if not isinstance(given, kind):
            return read(check_text(given))
        # What could not be read back must not be stored.
        if len(str(given)) > MAX_LENGTH:
            raise DamageTextError(f"The text is longer than {MAX_LENGTH} characters", MAX_LENGTH)
        return given

    return GetPydanticSchema(
        lambda *_: core_schema.no_info_wrap_validator_function(
            validate,
            core_schema.str_schema(max_length=most),
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )
    )


def _with_its_type(damage: Damage) -> Damage:
    if damage.stated_type is None:
        raise ValueError(NO_TYPE)
    return damage


def _damage_or_note(text: str) -> Damage | str:
    try:
        return read_damage(text)
    except DamageTextError:
        return text


DiceText = Annotated[Dice, _as_text(Dice, parse_dice)]
# A gun's dice, multiplied out, can be more than anyone could type.
DiceToRoll = Annotated[Dice, _as_text(Dice, partial(parse_dice, most_dice=MAX_DICE_TO_ROLL))]
TypedDamage = Annotated[Damage, _as_text(Damage, read_typed_damage), AfterValidator(_with_its_type)]
# For damage that has no attacker, and so no `thr` or `sw`.
SettledDamage = Annotated[TypedDamage, AfterValidator(lambda damage: damage.at_st(None))]
DamageOrNote = Annotated[Damage | str, _as_text(Damage, _damage_or_note, MAX_LENGTH)]
