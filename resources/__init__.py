"""Data files that ship in the wheel. `tracker.storage.bundled` reads them."""
