"""The armor bar: each layer that a hit meets, outermost first, and what gets through."""

from PySide6.QtGui import QColor

from tracker.rules.hit import HitResult
from tracker.rules.layers import stopped_by_each
from tracker.rules.preparation import PreparedHit
from tracker.rules.scale import CRIPPLED, MAJOR
from tracker.ui.widgets import theme

_STEEL = (QColor("#6f7885"), QColor("#ffffff"))
# Its share of the bar, a label and a shorter one, and the fill and ink.
Segment = tuple[int, str, str, tuple[QColor, QColor]]


def before_the_roll(prepared: PreparedHit) -> list[Segment]:
    """Each layer with all that it can stop."""
    return [(dr, f"{name} DR {dr}", f"DR {dr}\n{name}", _STEEL) for name, dr in _layers(prepared)]


def after_the_roll(result: HitResult) -> list[Segment]:
    got, prepared = result.got, result.prepared
    # Under armor dice the layers have come off the dice, and stop no part of the total.
    segments = before_the_roll(prepared) if prepared.shot else []
    layers = [] if prepared.shot else _layers(prepared)
    points = stopped_by_each([dr for _, dr in layers], got.stopped)
    stopped = [(name, some) for (name, _), some in zip(layers, points, strict=True)]
    stopped.append(("other DR" if layers else "DR", got.stopped - sum(points)))
    segments += ((n, f"{n} stopped by {name}", f"{n}\n{name}", _STEEL) for name, n in stopped)
    through = f"{got.through} {prepared.damage.type}"
    segments += [
        (got.blunt, f"{got.blunt} blunted", f"{got.blunt}\nblunted", theme.severity_colors(MAJOR)),
        (got.through, f"{through} through", f"{through}\nthrough", theme.severity_colors(CRIPPLED)),
    ]
    if not result.basic:
        nothing = "Stopped by the armor" if prepared.shot else "No damage"
        segments.append((1, nothing, "Stopped" if prepared.shot else nothing, _STEEL))
    return segments


def _layers(prepared: PreparedHit) -> list[tuple[str, int]]:
    if (overruled := prepared.hit.overrule.dr) is not None:
        return [("overruled armor", overruled)]
    return [(piece.name, dr) for piece, dr in prepared.armor.stopping if dr]
