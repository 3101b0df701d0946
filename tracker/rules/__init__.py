"""The game rules, as pure functions whose results carry their working."""
