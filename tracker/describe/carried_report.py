"""What a hit carries, in words for a preview, which never gives away a roll yet to be made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker.describe import hit_report
from tracker.describe.rolls import roll_name
from tracker.describe.verdict import verdict_on
from tracker.dice.damage import Carried, Damage, Rider
from tracker.fight.delivery import ONE_BETWEEN_THEM, badness
from tracker.fight.strike import Strike
from tracker.model.encounter import Encounter
from tracker.rules.carried import arrives, fragment_of, fragments_check, is_immune, needs_a_breach
from tracker.rules.hit import HitResult
from tracker.rules.preparation import PreparedHit
from tracker.text import capital


class Part(NamedTuple):
    rider: Rider
    # What it does, or why it does nothing. Empty while that hangs on an earlier roll.
    outcome: str
    # Its own hit, if it lands and no earlier roll is still to be made.
    result: HitResult | None = None


def bare(damage: Damage) -> Damage:
    return replace(damage, carried=Carried())


def landings(carrier: HitResult) -> Iterator[tuple[Rider, HitResult | None]]:
    """Each rider with its own hit. A poison has none, and nor has what is kept out."""
    landed = iter(carrier.carried)
    for rider in carrier.prepared.damage.riders:
        yield rider, next(landed) if arrives(rider, carrier) and not rider.is_poison else None


def parts(carrier: HitResult) -> list[Part]:
    if not hit_report.is_settled(carrier):
        riders = carrier.prepared.damage.riders
        return [Part(one, "needs a breach" if needs_a_breach(one) else "") for one in riders]
    found, is_known = [], True
    for rider, result in landings(carrier):
        if not arrives(rider, carrier):
            why = "the part has come off" if carrier.harm.severed else "the armor is not breached"
            why = "the target is immune" if is_immune(rider, carrier.prepared) else why
            found.append(Part(rider, f"kept out, as {why}"))
        elif result is None:
            found.append(Part(rider, "poisoned"))
            # With no roll to resist it, its first cycle has been rolled by now.
            is_known &= rider.damage.amount.is_flat or rider.dosage.resist is not None
        elif not is_known:
            found.append(Part(rider, ""))
        else:
            is_known = hit_report.is_settled(result)
            found.append(Part(rider, _outcome(result), result))
    return found


def known_hits(carrier: HitResult) -> list[HitResult]:
    """The carrier and its riders, as far as their damage is known."""
    hits = [carrier, *(part.result for part in parts(carrier) if part.result)]
    return list(filter(hit_report.is_settled, hits))


def fragments(prepared: PreparedHit) -> str:
    """What they mean for this target; empty if there are none."""
    if not prepared.damage.carried.fragments:
        return ""
    if not (fragment := fragment_of(prepared)):
        return "beyond their reach"
    if not prepared.hit.distance:
        return "one hits for sure"
    check = fragments_check(prepared.target, fragment, prepared.hit.distance)
    return f"hit on {check.target} or less"


def riders(carrier: HitResult) -> list[str]:
    return [": ".join(filter(None, [str(one.rider), one.outcome])) for one in parts(carrier)]


def phrases(carrier: HitResult) -> list[str]:
    """Each rider, the fragments and the note."""
    found, carried = riders(carrier), carrier.prepared.damage.carried
    if carried.fragments:
        found.append(f"fragments [{carried.fragments}]: {fragments(carrier.prepared)}")
    if carried.note:
        found.append(f"note: “{carried.note}”")
    return found


def wear(result: HitResult) -> list[str]:
    return [f"{one.piece.name} loses {one.points} DR" for one in result.wear]


def step_lines(carrier: HitResult) -> list[str]:
    return [line for hit in known_hits(carrier) for line in (*hit_report.step_lines(hit), "")][:-1]


def lines(carrier: HitResult) -> list[str]:
    worn = wear(carrier) if hit_report.is_settled(carrier) else []
    return [*worn, *map(capital, phrases(carrier))]


def owes(carrier: HitResult) -> str:
    """The rolls of the carrier and its riders together."""
    checks = [check for hit in known_hits(carrier) for check in hit.harm.checks]
    for kind in ONE_BETWEEN_THEM:
        alike = [check for check in checks if check.kind is kind]
        for milder in sorted(alike, key=badness, reverse=True)[1:]:
            checks.remove(milder)
    who = carrier.prepared.target
    return ", ".join(f"{roll_name(check, who)} {check.target}" for check in checks)


def cost(strike: Strike, encounter: Encounter) -> str:
    attacker = encounter.get(strike.attacker)
    if attacker and attacker.sheet.full_fp and strike.fp_cost:
        return f"costs {attacker.name} {strike.fp_cost} FP"
    return ""


def _outcome(result: HitResult) -> str:
    if not hit_report.is_settled(result):
        return hit_report.what_to_roll(result.prepared)
    carrier = result.prepared.hit.carrier
    is_inside = carrier and carrier.was_followed_in
    armor = "past the armor" if is_inside else hit_report.armor_summary(result)
    effects = [*hit_report.things_to_play_out(result), *wear(result)]
    return ", ".join([f"{verdict_on(result).label} ({armor})", *effects])
