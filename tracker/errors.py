"""Errors whose message is written for the GM."""


class InputError(ValueError):
    """Something typed, picked or read from a file cannot be used."""


class DamageTextError(InputError):
    """A damage text that cannot be read, with the index of the first bad character."""

    def __init__(self, cause: str, position: int) -> None:
        super().__init__(f"{cause} (at character {position + 1})")
        self.cause = cause
        self.position = position
