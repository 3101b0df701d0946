"""Invented creatures, in each layout."""

GRID = """Kiln Warden
ST: 18 HP: 22 Speed: 5.75
DX: 12 Will: 11 Move: 5
IQ: 8 Per: 9
HT: 11 FP: N/A SM: +1
Dodge: 9 Parry: 11 DR: 4 (not vs. acid)
Fire Rake (14): 3d+1 cutting or 1d+3 impaling. Reach 1, 2.
Cinder Spit (13): 1d-1 burning + follow-up 1d toxic (HT-2 to resist). Acc 2, Range 10/30.
Stinger or Horn (12): 1d(2) large piercing. Reach C.
Traits: Combat Reflexes; Hard to Kill 2; Infravision; Injury Tolerance (Homogenous;
No Blood); Vulnerability (Water x2).
Skills: Brawling-14; Two-Handed Axe/Mace-14.
Spells: Ignite Fire-12.
Class: Construct.
Notes: An elder has ST 24, DX 13, IQ 9, HT 12 and Dodge 11.
"""
WEB_TABLE = """Marsh folk: ST+3 [30]; DX-1 [-20]; HT+1 [10].

Eel Catcher

ST: |
13 |

HP: |
14 |
Speed: |
5.5 |
DX: |
10 |
IQ: |
9 |
HT: |
12 |
Dodge: |
8 |
DR: |
3* on torso (1 vs crushing) |
Gaff (13): swing 2d impaling (variant: 2d+2), Reach 1.
"""
ONE_LINE = (
    "**Gutter Imp:** ST 7, DX 14, IQ 9, HT 10; HP 6; Speed 6.0, Move 6, DR 1; Dodge 9, Parry –. "
    "Nails (14): 1d-3 cut, Reach C. Traits: Night Vision 5."
)
BOOK_CHARACTER = """Ferry Guard
62 points
ST 13 [30]; DX 12 [40]; IQ 10 [0]; HT 12 [20].
Damage 1d/2d-1; BL 34 lbs.; HP 14 [2]; Will 11 [5]; Per 10 [0]; FP 12 [0].
Basic Speed 6.00 [0]; Basic Move 6 [0]; Dodge 9; Parry 9 (Broadsword); Block 9.
Advantages: Fit [5]; High Pain Threshold [10].
Skills: Broadsword (A) DX+1 [4]-13; Knife-12; Shield-12.
Equipment: Broadsword (Reach 1, 2 dice cut); Dirk (1d-1 imp); Medium Shield (DB 2);
Mail Shirt (DR 4/2*, torso & arms).
"""
ANIMAL = """Salt Hound
ST 11; DX 13*; IQ 4; HT 11.
Will 10; Per 13; Speed 6.00; Dodge 9; Move 9.
SM −1; 70 lbs.
Bite (13): 1d−1 cutting. Reach C.
Traits: DR 2 (Tough Skin); Quadruped; Sharp Teeth.
"""
JOTTING = """<b>Dock tough</b><br>
• ST 13 DX 10 HT 11 HP 15 SPD 5.25
• DGE 8
• Boathook 12 – Swing 2d+1 cr, Parry 9
• Shiv: 1d-1 imp
• Tarred jacket DR 1 on Torso
"""
MARKDOWN = """---
title: Quarry Boss
tags: [npc]
---
## Attributes

| Attribute | Score | Cost |
|---|---|---|
| ST | 15 | [50] |
| DX | 11 | [20] |
| IQ | 10 | [0] |
| **HT** | 13 | [30] |
| HP | 17 | [4] |

## Encumbrance

| Encumbrance | Move | Dodge |
|---|---|---|
| None | 6 | 9 |
| **Light** | 4 | 8 |

## Weapons

| Weapon | Skill | Damage | Reach |
|---|---|---|---|
| Sledge | Two-Handed Axe/Mace 13 | sw+3 cr (2d+4 cr) | 1,2 |

| Location | DR |
|---|---|
| Torso | 3 |
| Legs | 1 |

## Advantages
- High Pain Threshold [10]
- Fit [5]

## Skills

| Skill | Level | Points |
|---|---|---|
| Intimidation | 12 | 4 |
"""
ROWS = """| Name | ST | DX | IQ | HT | HP | Dodge | DR | Attack |
|---|---|---|---|---|---|---|---|---|
| Rat King | 8 | 13 | 5 | 12 | 9 | 9 | 0 | Bite (13): 1d-3 cut |
| Cellar Toad | 14 | 9 | 2 | 13 | 18 | 7 | 2 | Tongue (11): 1d cr |
"""
MACROS = r"\ST{14} \DX{11} \IQ{9} \HT{13} \DR{3}"
THIRD_EDITION = """Fen Ox
ST: 30
DX: 9
IQ: 3
HT: 14/32
Move/Dodge: 8/5
PD/DR: 1/2
Damage: Gore 2d+1
Reach: C
"""
GENERATOR = """strength: 14        hit-points: 16
dexterity: 12       speed: 5.75
intelligence: 9     will: 10
health: 11          move: 5
"""
SOLDIER = """### Picket Trooper

*Bored, cold and armed.*

**ST** 11; **DX** 12; **IQ** 10; **HT** 11.
**Dodge** 8; **DR** 12/5* (torso), 4 (skull).

- **Carbine (13):** 4d+2 pi, Acc 4, Range 400/2,900, RoF 15, Shots 30+1(3), Bulk -4, Rcl 2.
- **Grenade (11):** 4d [2d] cr ex, thrown, Range 30.

**Skills:** Guns/TL8 (Rifle)-13, Stealth-11.
"""
ALL = {name: text for name, text in dict(vars()).items() if name.isupper()}
