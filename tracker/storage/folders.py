"""Where settings and data live."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

APP_NAME = "gurps-combat-tracker"


class Folders(NamedTuple):
    config: Path
    data: Path

    @staticmethod
    def of_user() -> "Folders":
        if home := os.environ.get("COMBAT_TRACKER_HOME"):
            folder = Path(home).expanduser().absolute()
            return Folders(folder, folder)
        return Folders(
            platformdirs.user_config_path(APP_NAME, appauthor=False),
            platformdirs.user_data_path(APP_NAME, appauthor=False),
        )
