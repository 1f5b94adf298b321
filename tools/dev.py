"""Play, test or build Makers Valley from a checkout, with nothing but Python.

    python tools/dev.py play [LEVEL]
    python tools/dev.py test [PYTEST ARGUMENTS]
    python tools/dev.py build

Each makes .venv and installs what it needs. This file uses the standard library alone.
"""

from __future__ import annotations

import ctypes
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"

OLDEST = (3, 11)
PREFERRED = ("3.13", "3.12", "3.11")  # those that Arcade's pins have wheels for
LATER = ("3.14", "3.15")

# Arcade pins these to releases with no wheel for a later Python or, in pymunk's case, for ARM Linux.
# There the release given here is installed instead, so that no compiler is needed.
SUBSTITUTES = {"pymunk": "pymunk>=7.4,<8", "pillow": "pillow>=12.3,<13"}
ARCADE_ALSO_NEEDS = ["pytiled-parser~=2.2.9"]  # beside what pyproject.toml lists

# Debian's packages for a virtual screen with OpenGL, each with a program or a library that it brings.
PROGRAMS = {"xvfb": "Xvfb"}
LIBRARIES = {
    "libgl1": "libGL.so.1",
    "libglx-mesa0": "libGLX_mesa.so.0",
    "libegl1": "libEGL.so.1",
    "libegl-mesa0": "libEGL_mesa.so.0",
    "libfontconfig1": "libfontconfig.so.1",
}


class SetupError(Exception):
    """An error that the user must fix."""


def version_of(python: list[str]) -> str | None:
    """A Python's version, such as "3.12", or None if it does not run."""
    question = [*python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    try:
        return subprocess.run(question, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def candidates() -> Iterator[list[str]]:
    """This Python, then the usual install locations on each platform."""
    yield [sys.executable]
    for version in (*PREFERRED, *LATER):
        yield [f"python{version}"]
        yield ["py", f"-{version}"]
        for pattern in (f".pyenv/versions/{version}.*", f".local/share/uv/python/cpython-{version}.*"):
            for folder in sorted(Path.home().glob(pattern)):
                yield [str(folder / "bin" / "python3")]
    yield ["python3"]


def new_enough(version: str | None) -> bool:
    return version is not None and tuple(map(int, version.split("."))) >= OLDEST


def suitable_python() -> list[str]:
    """One of the preferred versions if there is one, or else any that is new enough."""
    later = []
    for python in candidates():
        version = version_of(python)
        if version in PREFERRED:
            return python
        if new_enough(version):
            later.append(python)
    if not later:
        raise SetupError(
            f"Makers Valley needs Python {PREFERRED[-1]} or newer. "
            f"Install Python {PREFERRED[0]} from python.org, beside this one, and run this again."
        )
    return later[0]


def prepare_venv(extras: str) -> str:
    """Create or update .venv, and return its Python. It installs only when pyproject.toml has changed."""
    python = str(VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python")
    stamp = VENV / f"installed{extras}.stamp"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    usable = new_enough(version_of([python]))
    if usable and stamp.is_file() and stamp.read_text() == wanted:
        return python

    if not usable or not succeeds([python, "-m", "pip", "--version"]):
        base = suitable_python()
        if not succeeds([*base, "-c", "import ensurepip"]):  # Debian splits it off
            install_system_packages([f"python{version_of(base)}-venv"])
        run([*base, "-m", "venv", "--clear", str(VENV)], "make .venv")
    print("Installing into .venv...", file=sys.stderr, flush=True)
    install(python, extras)
    stamp.write_text(wanted)
    return python


def install(python: str, extras: str) -> None:
    """Install the game and its libraries. An older release with a wheel is preferred to compiling a newer."""
    pip = [python, "-m", "pip", "install", "--quiet", "--prefer-binary"]
    project = project_table(python)
    wanted = [*project["dependencies"], *(project["optional-dependencies"][extras[1:-1]] if extras else [])]
    unbuilt = [pin for pin in wanted if name_of(pin) in SUBSTITUTES and not has_wheel(python, pin)]
    if not unbuilt:
        run([*pip, "--editable", f".{extras}"], "install the libraries")
        return
    # pip cannot override a pin, so Arcade goes in without its requirements.
    arcade = next(pin for pin in wanted if name_of(pin) == "arcade")
    rest = [SUBSTITUTES[name_of(pin)] if pin in unbuilt else pin for pin in wanted if pin != arcade]
    run([*pip, "--no-warn-conflicts", *rest, *ARCADE_ALSO_NEEDS], "install the libraries")
    run([*pip, "--no-deps", arcade, "--editable", "."], "install the game")


def project_table(python: str) -> dict[str, Any]:
    """pyproject.toml's [project], read by that Python, since this one may be too old to have tomllib."""
    code = "import json, sys, tomllib; print(json.dumps(tomllib.load(sys.stdin.buffer)['project']))"
    return json.loads(
        subprocess.check_output([python, "-c", code], input=(ROOT / "pyproject.toml").read_bytes())
    )


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def has_wheel(python: str, requirement: str) -> bool:
    """Whether pip has it installed, or can install it without compiling."""
    return succeeds(
        [python, "-m", "pip", "install", "--dry-run", "--no-deps", "--only-binary=:all:", requirement]
    )


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def run(command: list[str], purpose: str) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        raise SetupError(f"Could not {purpose}; the reason is above.")


def missing_for_screen() -> list[str]:
    missing = [package for package, program in PROGRAMS.items() if not shutil.which(program)]
    for package, library in LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return [*missing, "libgl1-mesa-dri"] if missing else []


def install_system_packages(packages: list[str]) -> None:
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        raise SetupError(f"Install these first (Debian's names), and run this again: {' '.join(packages)}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"])  # one stale source need not stop the install
    run([*apt, "install", "--yes", "--no-install-recommends", *packages], "install the system packages")


@contextmanager
def screen() -> Iterator[dict[str, str]]:
    """An environment with a display: the user's own or, on Linux without one, a virtual one."""
    if not sys.platform.startswith("linux") or os.environ.get("DISPLAY"):
        yield dict(os.environ)
        return
    if missing := missing_for_screen():
        install_system_packages(missing)
    # Xvfb picks a free display, and prints its number once it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            assert xvfb.stdout
            if not (number := xvfb.stdout.readline().strip()):
                raise SetupError(f"The virtual screen did not start. To see why, run: {' '.join(command)}")
            yield {**os.environ, "DISPLAY": f":{number}"}
        finally:
            xvfb.terminate()


def main(arguments: list[str]) -> int:
    command, rest = arguments[:1], arguments[1:]
    if command == ["play"]:
        return subprocess.run([prepare_venv(""), "-m", "mmv_arcade", "play", *rest]).returncode
    if command == ["test"]:
        python = prepare_venv("[dev]")
        with screen() as environment:
            pytest = [python, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
            # xdist would start the files with the fewest tests last, and some of those take the longest.
            pytest.append("--no-loadscope-reorder")
            return subprocess.run([*pytest, *rest], cwd=ROOT, env=environment).returncode
    if arguments == ["build"]:
        return subprocess.run([prepare_venv("[build]"), "-m", "tools.download"], cwd=ROOT).returncode
    print(__doc__, file=sys.stderr)
    return 0 if command in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
