"""Facts to words: log lines, state labels, cards and the players' view."""
