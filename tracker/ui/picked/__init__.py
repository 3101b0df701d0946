"""The right column: the picked combatant."""
