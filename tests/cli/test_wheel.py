import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_the_example_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("tracker", "resources"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--no-cache-dir", "--quiet", "--target", site, source], check=True)

    def shipped(folder):
        files = (path for path in folder.rglob("*.*") if "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in files}

    resources = {Path("resources") / path for path in shipped(ROOT / "resources")}
    assert shipped(site / "tracker") == shipped(ROOT / "tracker") | resources
    program = next((site / "bin").glob("combat-tracker*"))
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run(
        [program, "--example", "--screenshot", "out.png"], cwd=tmp_path, env=environment, check=True
    )
    assert (tmp_path / "out.png").stat().st_size > 10_000
