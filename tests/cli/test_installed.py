"""The game as users get it: from a wheel, or from a git URL, and run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *map(str, words), *OFFLINE], check=True)


def wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    if not shutil.which("git"):  # as under Wine
        pytest.skip("pip needs git for this")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_runs_a_shipped_level(source, tmp_path):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site, "--no-compile")

    def command(*words):
        program, environment = next(site.glob("*/mmv-arcade*")), {**os.environ, "PYTHONPATH": str(site)}
        return json.loads(subprocess.check_output([program, *words, "--json"], cwd=tmp_path, env=environment))

    assert all(site.resolve() in Path(level["path"]).parents for level in command("level", "list"))
    assert command("run", "coast", "--days", "1")["money"] == 5000
    shipped = {path.name for path in (site / "mmv_arcade").rglob("*")}
    assert {"sprites.json", "click.wav", "bolt.png", "ground.frag", "title.toml"} <= shipped
