"""Changes the rules in one small way at a time, with mutmut, and counts what the tests catch.

python packaging/launch.py mutate                         every change
python packaging/launch.py mutate "*7"                    a sample of about a tenth
python packaging/launch.py mutate "tracker.rules.guns.*"  one module
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

SCRATCH = Path("mutants")
SURVIVORS = SCRATCH / "survivors.txt"
MUTMUT = Path(sys.executable).with_name("mutmut")
LEAST_SHARE = 0.9


def main(arguments: list[str]) -> int:
    # mutmut keeps old results, and old copies of the files that it does not change.
    if SCRATCH.exists():
        shutil.rmtree(SCRATCH)
    for command in (["run", *arguments], ["export-cicd-stats"]):
        if status := subprocess.call([MUTMUT, *command]):
            return status
    counts = json.loads((SCRATCH / "mutmut-cicd-stats.json").read_bytes())
    # A change that makes the tests hang is caught too.
    caught = counts["killed"] + counts["timeout"]
    tried = caught + sum(counts[how] for how in ("survived", "no_tests", "suspicious", "segfault"))
    if not tried:
        sys.exit("No change was tried.")
    results = subprocess.check_output([MUTMUT, "results"]).splitlines(keepends=True)
    missed = [line for line in results if b"not checked" not in line and b"timeout" not in line]
    SURVIVORS.write_bytes(b"".join(missed))
    print(f"The tests caught {caught} of the {tried} changes tried: {caught / tried:.1%}.")
    print(f"{SURVIVORS} lists the others. See one with `{MUTMUT} show NAME`.")
    return 0 if caught / tried >= LEAST_SHARE else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
