"""Opens the hit dialog, or the table of several hits. Each is imported when it is first wanted."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QWidget

from tracker.entry.hits import NoDamageYetError
from tracker.fight.strike import Strike
from tracker.model.exchange import Explosion
from tracker.ui.controller import Controller


def open_hit(window: QWidget, controller: Controller, target_id: str) -> None:
    from tracker.ui.hit.dialog import HitDialog

    HitDialog(window, controller, target_id).open()


def open_hits(
    window: QWidget,
    controller: Controller,
    picked: Sequence[str] = (),
    explosion: Explosion | None = None,
) -> None:
    from tracker.ui.hit.blast import BlastDialog

    BlastDialog(window, controller, picked=picked, explosion=explosion).open()


def open_strike(
    window: QWidget, controller: Controller, strike: Strike | NoDamageYetError
) -> QDialog:
    from tracker.ui.hit.blast import BlastDialog
    from tracker.ui.hit.burst import BurstDialog
    from tracker.ui.hit.dialog import HitDialog

    dialog: QDialog
    if isinstance(strike, NoDamageYetError):
        dialog = HitDialog(window, controller, strike.target.id, location=strike.location)
    elif len(strike.blows) == 1:
        dialog = HitDialog(window, controller, strike.blows[0].target, strike)
    elif strike.is_blast:
        dialog = BlastDialog(window, controller, strike)
    else:
        dialog = BurstDialog(window, controller, strike.blows[0].target, strike)
    dialog.open()
    return dialog
