"""Small GCS and GCA files, made up for the tests."""

import json


def dr(amount, *locations, **more):
    return {"type": "dr_bonus", "amount": amount, "locations": list(locations), **more}


def item(name, *features, **more):
    return {
        "description": name,
        "equipped": True,
        "quantity": 1,
        "features": list(features),
        **more,
    }


def trait(name, *modifiers, **more):
    listed = [{"name": one} if isinstance(one, str) else one for one in modifiers]
    return {"name": name, "modifiers": listed, **more}


def place(key, name, slots=0, **more):
    return {"id": key, "table_name": name, "slots": slots, **more}


BODY = {
    "name": "Biped",
    "roll": "3d",
    "locations": [
        place("eye", "Eyes"),
        place("skull", "Skull", 2, dr_bonus=2),
        place("arm", "Right Arm", 4),
        place("torso", "Torso", 4),
        place("abdomen", "Belly", 2),
        place("arm", "Left Arm", 4),
        place("vitals", "Vitals"),
    ],
}


def gcs(name="Brenna", hp=12, body=BODY, **more):
    scores = {"st": 13, "dx": 12, "iq": 10, "ht": 11, "hp": hp, "fp": 11, "will": 10}
    scores |= {"basic_speed": 5.75, "basic_move": 5}
    return {
        "version": 5,
        "profile": {"name": name},
        "settings": {"body_type": body},
        "attributes": [{"attr_id": key, "calc": {"value": value}} for key, value in scores.items()],
        **more,
    }


def written(folder, document, name="sheet.gcs", encoding="utf-8"):
    text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False)
    (folder / name).write_bytes(text.encode(encoding, errors="backslashreplace"))
    return folder / name


def _score(name, score):
    return f"<trait><name>{name}</name><score>{score}</score></trait>"


def _armor(key, name, value, where, notes=""):
    return (
        f'<trait idkey="{key}"><name>{name}</name><armordata><chardr>{value}</chardr>'
        f"<charlocation>{where}</charlocation><drnotes>{notes}</drnotes></armordata></trait>"
    )


GCA = f"""<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character><name>Dürer</name><currentloadout>Work</currentloadout>
<groups><trait><name>Injury Tolerance</name><nameext>Diffuse</nameext></trait></groups>
<body>
  <bodyitem><name>Skull</name><group>Head, Skin</group><basedr>2</basedr></bodyitem>
  <bodyitem><name>Torso</name><group>Torso, Skin</group></bodyitem>
  <bodyitem><name>Feet</name><group>Feet, Skin</group></bodyitem>
</body>
<hitlocationtable>
  <hitlocationline><roll>3-4</roll><location>Skull</location></hitlocationline>
  <hitlocationline><roll>5-16</roll><location>Torso</location></hitlocationline>
  <hitlocationline><roll>17-18</roll><location>Foot</location></hitlocationline>
  <hitlocationline><roll>-</roll><location>Vitals</location></hitlocationline>
</hitlocationtable>
<traits>
  <attributes>{_score("ST", 12)}{_score("DX", 11)}{_score("HT", 13)}{_score("Hit Points", 15)}
    {_score("Dodge", 10)}{_score("Encumbrance Penalty", 1)}</attributes>
  <advantages>
    <trait><name>Fit</name><level>2</level><calcs><levelnames>,Very Fit</levelnames></calcs></trait>
    <trait><name>Injury Tolerance</name><nameext>Unliving</nameext></trait>
    {_armor(1, "Scaly Damage Resistance", 1, "skin")}
  </advantages>
  <equipment>
    {_armor(2, "Vest", "10/3*", "torso", "Use the lower DR against crushing.")}
    {_armor(3, "Work boots", "6/2", "feet", "The higher DR is for the toes.")}
    {_armor(4, "Spare helmet", 9, "skull")}
    <trait><name>Carbine</name><attackmodes><attackmode><chardamage>4d</chardamage>
      <chardamtype>pi</chardamtype><chararmordivisor>2</chararmordivisor>
      <charskillused>"SK:Guns (Rifle)"</charskillused></attackmode></attackmodes></trait>
  </equipment>
</traits>
<loadouts><loadout><name>Work</name>
  <armoritems><item idkey="2"/><item idkey="3"/></armoritems></loadout></loadouts>
</character></gca5>"""
