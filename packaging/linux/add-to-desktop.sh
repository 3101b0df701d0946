#!/bin/sh
# Adds the program in this folder to your applications menu, and has it open .encounter files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
name=gurps-combat-tracker

install -Dm644 "$here/$name.png" "$data/icons/hicolor/512x512/apps/$name.png"
install -Dm644 "$here/$name.xml" "$data/mime/packages/$name.xml"
mkdir -p "$data/applications"
{
    grep -v '^Exec=' "$here/$name.desktop"
    printf 'Exec="%s/combat-tracker" %%f\n' "$here"
} >"$data/applications/$name.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Added. Run this again if you move the folder."
