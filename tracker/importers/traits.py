"""Finding the traits that the rules use, in all their spellings."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker.dice.damage import DamageType
from tracker.importers.armor_words import types_in
from tracker.importers.findings import Findings, as_name, as_score
from tracker.model.sheet import Vulnerability
from tracker.model.trait_words import NEVER_ALONE, RATES, SPELLINGS, TYPE_WORDS, types_named
from tracker.model.traits import Tolerance, Trait, compatible
from tracker.model.typed_traits import would_apply
from tracker.rules.costs import PERCENTS, POINTS
from tracker.text import listed

_FORMS = {*POINTS, *(modifier for modifiers in PERCENTS.values() for modifier in modifiers)}
_META_TRAITS = {"machine": Trait.MACHINE, "ground vehicle": Trait.VEHICLE}
_BAR = re.compile(
    r"\b(?:bane|except|(?:not|cannot|never) (?:vs\.?|versus|against|from|heals?|regenerates?)"
    rf"|not(?= (?:{'|'.join(TYPE_WORDS.values())})\b))([^.;]*)",
    re.IGNORECASE,
)
_BEARS_ON_A_FIGHT = (
    r"extra attack|altered time rate|decreased time rate|enhanced time sense|supernatural durab"
    r"|fragile|insubstantial|invisib|berserk|hemophilia|easy to kill|combat paralysis|weakness"
    r"|immunity to|resistant|affliction|binding|constriction attack|leech|spines|energy reserve"
    r"|gunslinger|heroic archer|regrowth|slow healing|wounded$|lame\b|one (arm|hand|eye)|blindness"
)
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
    def meta_trait(self) -> Trait | None:
        return _META_TRAITS.get(re.sub(r"meta\W?trait\W*", "", self.base).strip(" :"))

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
    fields: dict[str, Any] = {"vulnerabilities": [], "other_traits": [], "switchable": set()}
    traits: list[Trait] = []
    for trait in found:
        # The Dungeon Fantasy RPG's name for it.
        trait = trait._replace(name=re.sub(r"(?i)injury reduction", "Damage Reduction", trait.name))
        if trait.base in ("injury tolerance", "damage reduction") or _named(trait) in _FORMS:
            traits += _tolerance(trait, fields, findings)
        elif named := _named(trait):
            traits.append(named)
            if named is Trait.WEAPON_MASTER and trait.details:
                findings.guessed(f"{trait.name} is taken to apply to every weapon")
                fields["other_traits"].append(as_name(f"Reminder: {_reminder(trait)}"))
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
            if re.match(_BEARS_ON_A_FIGHT, trait.base):
                findings.skipped(f"{_reminder(trait)} is only a reminder")
    # What was held back here must not be taken for a trait that the GM typed.
    fields["other_traits"] = [
        f"Reminder: {one}" if would_apply(one) else one
        for one in dict.fromkeys(fields["other_traits"])
    ]
    fields["traits"] = _that_fit_together(traits, findings)
    fields["switchable"] &= {*fields["traits"], Tolerance.DAMAGE_REDUCTION}
    for form in sorted(fields["switchable"]):
        findings.read(f"{Tolerance(form).label} is Switchable")
    return fields


def _named(trait: SheetTrait) -> Trait | None:
    if trait.base == "fragile":
        return Trait.FRAGILE_UNNATURAL if "unnatural" in str(trait.details).lower() else None
    if trait.base == "vehicle" and (trait.details or trait.notes):
        # Such as Vehicle (Motorcycle), which the character owns.
        return None
    found = SPELLINGS.get(trait.base) or SPELLINGS.get(trait.base.rstrip(" 0123456789"))
    return None if found in NEVER_ALONE else found or trait.meta_trait


def _tolerance(trait: SheetTrait, fields: dict[str, Any], findings: Findings) -> list[Trait]:
    def forms_in(texts: Iterable[str]) -> list[Trait]:
        starts = (re.split(r"[(\[,:]", text.lower())[0].strip() for text in texts)
        return [form for start in starts if (form := SPELLINGS.get(start)) in _FORMS and form]

    texts = [trait.base, *trait.details]
    forms = forms_in(texts)
    reduction_before = fields.get("damage_reduction")
    if any("damage reduction" in text.lower() for text in texts):
        _damage_reduction(trait, fields, findings)
    elif not forms:
        unbracketed = re.sub(r"\([^)]*\)|\[[^\]]*\]", ",", trait.notes)
        if forms := forms_in(re.split(r"[,;.\n]| and ", unbracketed)):
            findings.guessed(f"{trait.name}: the forms are taken from its notes")
        else:
            findings.skipped(f"{_reminder(trait)}: no form that the rules know is named")
            fields["other_traits"].append(_reminder(trait))
    if re.search(r"(?<!not )\bswitchable", " ".join([*texts, trait.notes]).lower()):
        fields["switchable"] |= {one for one in Tolerance if one.value in forms}
        if fields.get("damage_reduction") != reduction_before:
            fields["switchable"].add(Tolerance.DAMAGE_REDUCTION)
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
    rate = next((rate for text in texts for rate in RATES if rate.replace("_", " ") in text), None)
    if not rate or re.search(r"\b(fatigue|radiation|fp|energy reserve|er) only", " ".join(texts)):
        findings.skipped(f"{_reminder(trait)} has no rate for HP, so it is only a reminder")
        fields["other_traits"].append(_reminder(trait))
        return
    fields["regeneration"] = rate
    findings.read(f"Regeneration ({rate.replace('_', ' ')})")
    others = [text for text in trait.details if rate.replace("_", " ") not in text.lower()]
    phrases = list(filter(None, [trait.limit, *others, trait.notes]))
    if barred := {kind for phrase in (trait.name, *phrases) for kind in _barred_by(phrase)}:
        fields["regeneration_barred"] = barred
        kinds = listed([kind.label for kind in sorted(barred)], "or")
        findings.guessed(f"Regeneration does not heal {kinds} damage")
    if barred:
        phrases = [one for one in phrases if not types_named(_BAR.sub(r"\1", one))]
    if limits := as_name(", ".join(phrases), ""):
        works = "otherwise always works" if barred else "always works"
        findings.skipped(f"Regeneration {works}; “{limits}” is only a reminder")
        fields["other_traits"].append(as_name(f"Regeneration: {limits}"))


def _barred_by(phrase: str) -> set[DamageType]:
    """The types in "Bane: fire" or "not vs. acid", whatever else the sentence says."""
    words = re.findall(r"(?<!non-)\b\w+", " ".join(_BAR.findall(phrase)).lower())
    return {kind for word in words for kind in types_named(word)}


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
