"""A campaign's encounters in a few words, for their list and for the journal."""

from collections import Counter

from tracker.describe.log import narrate
from tracker.fight.campaign import Page, PageKind
from tracker.fight.campaign_timeline import Sources
from tracker.fight.history import Fight
from tracker.model.combatant import Combatant, Side
from tracker.model.conditions import Condition
from tracker.text import count, few_names

_KINDS_SHOWN = 4


def summarize(page: Page, fight: Fight) -> str:
    everyone = fight.state.combatants
    if page.kind is PageKind.FOUGHT:
        return _how_it_went(fight)
    foes = [who for who in everyone if who.side is Side.FOE]
    reserves = sum(who.is_(Condition.IN_RESERVE) for who in everyone)
    parts = (
        _cast(foes or list(everyone)) or "Nobody yet",
        f"{reserves} in reserve" if reserves else "",
        f"round {fight.state.round}" if fight.state.round else "",
    )
    return " · ".join(filter(None, parts))


# For a campaign that has no store and no library behind it.
WORDS = Sources(narrate, summarize)


def _cast(some: list[Combatant]) -> str:
    kinds = Counter(who.name.rstrip("0123456789 ") or who.name for who in some)
    names = [f"{kind[:30]} ×{many}" if many > 1 else kind[:30] for kind, many in kinds.items()]
    more = [f"{len(names) - _KINDS_SHOWN} more"] if names[_KINDS_SHOWN:] else []
    return ", ".join([*names[:_KINDS_SHOWN], *more])


def _how_it_went(fight: Fight) -> str:
    rounds = max((line.round for line in fight.log), default=0)
    struck = {target for line in fight.log for target, _ in line.targets}
    party = [who for who in fight.state.combatants if who.side is not Side.FOE]
    fates = {
        "died": [who.name for who in party if who.is_dead],
        "wounded": [
            who.name for who in party if who.id in struck and who.wounds and not who.is_dead
        ],
        "fled": [who.name for who in fight.state.combatants if who.is_(Condition.FLED)],
    }
    told = (f"{few_names(names)} {fate}" for fate, names in fates.items() if names)
    return " · ".join((count(max(rounds, 1), "round"), *told))
