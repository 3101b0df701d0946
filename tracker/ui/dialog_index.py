"""Every dialog, loaded when it is first opened so that the window need not wait for them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tracker.ui.dialogs.add import AddDialog as AddDialog
    from tracker.ui.dialogs.care import AidDialog as AidDialog
    from tracker.ui.dialogs.care import HealDialog as HealDialog
    from tracker.ui.dialogs.conditions import ConditionsDialog as ConditionsDialog
    from tracker.ui.dialogs.house_rules import HouseRulesDialog as HouseRulesDialog
    from tracker.ui.dialogs.pass_time import PassTimeDialog as PassTimeDialog
    from tracker.ui.dialogs.players import PlayersWindow as PlayersWindow
    from tracker.ui.dialogs.reading import ReadingDialog as ReadingDialog
    from tracker.ui.dialogs.reading import about_page as about_page
    from tracker.ui.dialogs.triage import TriageDialog as TriageDialog
    from tracker.ui.dialogs.wound import WoundDialog as WoundDialog
    from tracker.ui.dialogs.wound_cards import WoundCardsDialog as WoundCardsDialog
    from tracker.ui.hit.blast import BlastDialog as BlastDialog
    from tracker.ui.hit.burst import BurstDialog as BurstDialog
    from tracker.ui.hit.dialog import HitDialog as HitDialog
    from tracker.ui.library.dialog import LibraryDialog as LibraryDialog
    from tracker.ui.library.review import ReviewDialog as ReviewDialog
    from tracker.ui.library.review import choose_and_import as choose_and_import
    from tracker.ui.odds.comparison import ComparisonDialog as ComparisonDialog
    from tracker.ui.sheet.dialog import SheetDialog as SheetDialog

_MODULES = {
    "AddDialog": "dialogs.add",
    "AidDialog": "dialogs.care",
    "BlastDialog": "hit.blast",
    "BurstDialog": "hit.burst",
    "ComparisonDialog": "odds.comparison",
    "ConditionsDialog": "dialogs.conditions",
    "HealDialog": "dialogs.care",
    "HitDialog": "hit.dialog",
    "HouseRulesDialog": "dialogs.house_rules",
    "LibraryDialog": "library.dialog",
    "PassTimeDialog": "dialogs.pass_time",
    "PlayersWindow": "dialogs.players",
    "ReadingDialog": "dialogs.reading",
    "ReviewDialog": "library.review",
    "SheetDialog": "sheet.dialog",
    "TriageDialog": "dialogs.triage",
    "WoundCardsDialog": "dialogs.wound_cards",
    "WoundDialog": "dialogs.wound",
    "about_page": "dialogs.reading",
    "choose_and_import": "library.review",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"tracker.ui.{_MODULES[name]}"), name)
