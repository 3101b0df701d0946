"""Finding the traits that the rules use, in all their spellings."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker.importers.armor_words import types_in
from tracker.importers.findings import Findings, as_name, as_score
from tracker.model.sheet import Vulnerability
from tracker.model.traits import Trait, compatible
from tracker.rules.costs import PERCENTS, POINTS

_FORMS = {*POINTS, *(modifier for modifiers in PERCENTS.values() for modifier in modifiers)}
_BY_NAME = {
    **{trait.label.lower(): trait for trait in Trait},
    "homogeneous": Trait.HOMOGENOUS,
    "fit, very": Trait.VERY_FIT,
    "rapid healing, very": Trait.VERY_RAPID_HEALING,
    "enhanced time sense": Trait.COMBAT_REFLEXES,
}
# These names are a form only as part of Injury Tolerance; on their own they mean other things.
_NEVER_ALONE = (Trait.SWARM, Trait.SCATTER, Trait.MISTY, Trait.INFILTRATION, Trait.HUMANOID_FORM)
_RATES = ("very_fast", "extreme", "fast", "regular", "slow")
_LEVELLED = {"hard to kill": "hard_to_kill", "hard to subdue": "hard_to_subdue"}
# Up to here a level of Damage Reduction is its divisor; beyond, it is a step on this scale.
_REDUCTION_BY_LEVEL = (1, 1, 2, 3, 4, 5, 10, 15, 20, 30, 50, 70, 100)


class SheetTrait(NamedTuple):
    """A trait as either program has it. Only the modifiers that are switched on are listed."""

    name: str
    level: int = 0
    modifiers: tuple[str, ...] = ()
    notes: str = ""
    limit: str | None = None

    @property
    def base(self) -> str:
        return self.name.partition("(")[0].strip().lower()

    @property
    def details(self) -> list[str]:
        """What stands in brackets after the name, and the modifiers."""
        bracketed = re.split(r"[,;]", self.name.partition("(")[2].removesuffix(")"))
        return [text.strip() for text in (*bracketed, *self.modifiers) if text.strip()]


def read_traits(found: Iterable[SheetTrait], findings: Findings) -> dict[str, Any]:
    """The fields of a sheet that traits fill."""
    fields: dict[str, Any] = {"vulnerabilities": [], "other_traits": []}
    traits: list[Trait] = []
    for trait in found:
        if trait.base in ("injury tolerance", "damage reduction") or _named(trait) in _FORMS:
            traits += _tolerance(trait, fields, findings)
        elif named := _named(trait):
            traits.append(named)
        elif trait.base in _LEVELLED:
            fields[_LEVELLED[trait.base]] = as_score(
                fields.get(_LEVELLED[trait.base], 0) + max(1, trait.level)
            )
            findings.read(f"{trait.name} {max(1, trait.level)}")
        elif trait.base == "regeneration":
            _regeneration(trait, fields, findings)
        elif trait.base == "vulnerability":
            fields["vulnerabilities"].append(_vulnerability(trait, findings))
        else:
            fields["other_traits"].append(_reminder(trait))
    fields["other_traits"] = list(dict.fromkeys(fields["other_traits"]))
    return fields | {"traits": _that_fit_together(traits, findings)}


def _named(trait: SheetTrait) -> Trait | None:
    if trait.base == "fragile":
        return Trait.FRAGILE_UNNATURAL if "unnatural" in str(trait.details).lower() else None
    found = _BY_NAME.get(trait.base) or _BY_NAME.get(trait.base.rstrip(" 0123456789"))
    return None if found in _NEVER_ALONE else found


def _tolerance(trait: SheetTrait, fields: dict[str, Any], findings: Findings) -> list[Trait]:
    def forms_in(texts: Iterable[str]) -> list[Trait]:
        starts = (re.split(r"[(\[,:]", text.lower())[0].strip() for text in texts)
        return [form for start in starts if (form := _BY_NAME.get(start)) in _FORMS and form]

    texts = [trait.base, *trait.details]
    forms = forms_in(texts)
    if any("damage reduction" in text.lower() for text in texts):
        _damage_reduction(trait, fields, findings)
    elif not forms:
        unbracketed = re.sub(r"\([^)]*\)|\[[^\]]*\]", ",", trait.notes)
        if forms := forms_in(re.split(r"[,;.\n]| and ", unbracketed)):
            findings.guessed(f"{trait.name}: the forms are taken from its notes")
        else:
            findings.skipped(f"{_reminder(trait)}: no form that the rules know is named")
            fields["other_traits"].append(_reminder(trait))
    return forms


def _damage_reduction(trait: SheetTrait, fields: dict[str, Any], findings: Findings) -> None:
    named = re.search(
        r"damage reduction\W{0,4}(\d{1,6})", " ".join([trait.name, *trait.modifiers]).lower()
    )
    by_level = _REDUCTION_BY_LEVEL[max(2, min(trait.level, len(_REDUCTION_BY_LEVEL) - 1))]
    divisor = max(1, int(named[1])) if named else by_level
    kinds = types_in(trait.limit or "")
    if trait.limit and not kinds:
        findings.skipped(
            f"Damage Reduction {divisor} is limited to {trait.limit}, so it is only a reminder"
        )
        fields["other_traits"].append(as_name(f"Damage Reduction {divisor} ({trait.limit})"))
    elif divisor > fields.get("damage_reduction", 1):
        fields |= {"damage_reduction": divisor, "damage_reduction_types": kinds}
        is_plain = (named or 2 <= trait.level <= 4) and not trait.limit
        say = findings.read if is_plain else findings.guessed
        against = f", against {', '.join(sorted(kinds))}" if kinds else ""
        say(f"Damage Reduction {divisor}{against}")


def _regeneration(trait: SheetTrait, fields: dict[str, Any], findings: Findings) -> None:
    texts = [text.lower() for text in (*trait.details, trait.notes)]
    rate = next((rate for text in texts for rate in _RATES if rate.replace("_", " ") in text), None)
    limits = as_name(", ".join(filter(None, [trait.limit, *trait.details[1:], trait.notes])), "")
    if not rate or re.search(r"\b(fatigue|radiation|fp|energy reserve|er) only", " ".join(texts)):
        findings.skipped(f"{_reminder(trait)} has no rate for HP, so it is only a reminder")
        fields["other_traits"].append(_reminder(trait))
        return
    fields["regeneration"] = rate
    findings.read(f"Regeneration ({rate.replace('_', ' ')})")
    if limits:
        findings.skipped(f"Regeneration always works; “{limits}” is only a reminder")
        fields["other_traits"].append(as_name(f"Regeneration: {limits}"))


def _vulnerability(trait: SheetTrait, findings: Findings) -> Vulnerability:
    factor = r"(?:wounding|damage)?\s*[x×]\s?(\d(?:\.\d)?)\b"
    found = re.search(factor, " ".join(trait.details), re.IGNORECASE)
    multiplier = min(4, max(2, int(float(found[1])))) if found else 2
    causes = (re.sub(factor, "", text, flags=re.IGNORECASE).strip() for text in trait.details)
    source = as_name(", ".join(filter(None, causes)) or trait.notes, "something unnamed")
    say = findings.read if found and float(found[1]) == multiplier else findings.guessed
    say(f"Vulnerability to {source}, × {multiplier}")
    return Vulnerability.model_validate({"source": source, "multiplier": multiplier})


def _reminder(trait: SheetTrait) -> str:
    level = f" {trait.level}" if trait.level > 0 else ""
    details = trait.limit or ", ".join(trait.modifiers[:3])
    return as_name(f"{trait.name}{level} ({details})" if details else f"{trait.name}{level}")


def _that_fit_together(traits: list[Trait], findings: Findings) -> frozenset[Trait]:
    kept = frozenset[Trait]()
    # In the order of their declaration, which has each trait before those that need it.
    for trait in (trait for trait in Trait if trait in traits):
        try:
            kept = compatible(kept | {trait})
            findings.read(trait.label)
        except ValueError as error:
            findings.skipped(f"{trait.label}: {error}")
    return kept
