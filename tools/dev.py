"""Play or test Makers Valley from a checkout, with nothing but Python.

    python tools/dev.py play [LEVEL]
    python tools/dev.py test [PYTEST ARGUMENTS]

Each makes .venv and installs what it needs. This file uses the standard library alone.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"

# Arcade pins pymunk 6.9, which has no wheels for a later Python and would need a compiler.
SUITABLE = ("3.13", "3.12", "3.11")

# Debian's packages for a virtual screen with OpenGL, each with a program or a library that it brings.
PROGRAMS = {"xvfb": "Xvfb"}
LIBRARIES = {
    "libgl1": "libGL.so.1",
    "libglx-mesa0": "libGLX_mesa.so.0",
    "libegl1": "libEGL.so.1",
    "libegl-mesa0": "libEGL_mesa.so.0",
    "libfontconfig1": "libfontconfig.so.1",
}


class Stop(Exception):
    """Something that the user must put right."""


def version_of(python: list[str]) -> str | None:
    """Such as "3.12", or None if it does not run."""
    question = [*python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    try:
        return subprocess.run(question, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def candidates() -> Iterator[list[str]]:
    """This Python, then the others that each platform's installers leave about."""
    yield [sys.executable]
    for version in SUITABLE:
        yield [f"python{version}"]
        yield ["py", f"-{version}"]
        for pattern in (f".pyenv/versions/{version}.*", f".local/share/uv/python/cpython-{version}.*"):
            for folder in sorted(Path.home().glob(pattern)):
                yield [str(folder / "bin" / "python3")]
    yield ["python3"]


def suitable_python() -> list[str]:
    for python in candidates():
        if version_of(python) in SUITABLE:
            return python
    raise Stop(
        f"Makers Valley needs Python {SUITABLE[-1]} to {SUITABLE[0]}, for which its physics library comes "
        f"ready-built. Install Python {SUITABLE[0]} from python.org, beside this one, and run this again."
    )


def prepare_venv(extras: str) -> str:
    """Returns the environment's Python. It installs only when pyproject.toml has changed."""
    python = str(VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python")
    stamp = VENV / f"installed{extras}.stamp"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    usable = version_of([python]) in SUITABLE
    if usable and stamp.is_file() and stamp.read_text() == wanted:
        return python

    if not usable or not succeeds([python, "-m", "pip", "--version"]):
        base = suitable_python()
        if not succeeds([*base, "-c", "import ensurepip"]):  # Debian splits it off
            install_system_packages([f"python{version_of(base)}-venv"])
        run([*base, "-m", "venv", "--clear", str(VENV)], "make .venv")
    print("Installing into .venv...", file=sys.stderr, flush=True)
    pip = [python, "-m", "pip", "install", "--quiet", "--only-binary", "pymunk,numpy,pillow,toml-rs"]
    run([*pip, "--editable", f".{extras}"], "install the libraries")
    stamp.write_text(wanted)
    return python


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def run(command: list[str], purpose: str) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        raise Stop(f"Could not {purpose}; the reason is above.")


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
        raise Stop(f"Install these first (Debian's names), and run this again: {' '.join(packages)}")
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
                raise Stop(f"The virtual screen did not start. To see why, run: {' '.join(command)}")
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
            return subprocess.run([*pytest, *rest], cwd=ROOT, env=environment).returncode
    print(__doc__, file=sys.stderr)
    return 0 if command in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except Stop as stop:
        sys.exit(str(stop))
    except KeyboardInterrupt:
        sys.exit(130)
