"""Run the tests that matter on Windows, with a Windows Python under Wine.

    python -m tools.wine                       the tests of files, commands, the network and shutting down
    python -m tools.wine test [ARGUMENTS]      pytest, with these arguments
    python -m tools.wine build                 build the download for Windows, in dist/
    python -m tools.wine run PROGRAM [...]     a Windows program, with no Python on its path
    python -m tools.wine python [ARGUMENTS]    the Windows Python, with these arguments

It needs x86-64 Linux with Debian's wine, wine64 and binutils, and micromamba. The first run installs
conda-forge's Python and the libraries in ~/.cache/mmv-arcade/wine; delete that folder to start afresh.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.dev import ROOT, SetupError, run, screen

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mmv-arcade" / "wine"
PYTHON = CACHE / "python" / "python.exe"
SYSTEM32 = CACHE / "prefix" / "drive_c" / "windows" / "system32"
WINE_SETTINGS = {
    "WINEPREFIX": str(CACHE / "prefix"),
    "PYGLET_AUDIO": "silent",  # Wine 8's XAudio2 crashes on a machine with no sound card
    "PYTHONDONTWRITEBYTECODE": "",  # pip leaves the libraries to be compiled when they are first imported
    "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
    "WINEDLLOVERRIDES": ";".join(
        (
            "ucrtbase=n,b",  # Python's own C runtime, since Wine's lacks functions that numpy calls
            "wbemprox=",  # Wine 8 aborts in the WMI query of Python's `platform`, which can do without
            "xinput1_4,xinput1_3,xinput9_1_0=",  # Wine 8's lack a function that pyglet looks up on import
            "mscoree,mshtml,winedbg.exe=",  # no dialogs about Mono, Gecko or a crash
        )
    ),
}
PYTHON_PATHS = {
    "PYTHONPATH": f"Z:{ROOT}",
    # What activating the conda environment would do. Drive Z: is the Linux root.
    "WINEPATH": f"Z:{PYTHON.parent};Z:{PYTHON.parent}/Library/bin;Z:{PYTHON.parent}/Scripts",
}
TESTS = (
    "tests/files",
    "tests/cli",
    "tests/net",
    "tests/challenge/test_runs.py",
    "tests/test_cases.py",
    "tests/ui/test_shutdown.py",
    "tests/ui/test_speaker.py",
)


def wine(command: list[str], environment: dict[str, str]) -> int:
    """Run a Windows program. Its output goes through a pipe, since Wine 8 cannot hand it an open file."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        streams = {"stdin": subprocess.DEVNULL, "stdout": relay.stdin, "stderr": relay.stdin}
        return subprocess.run(["wine", *command], cwd=ROOT, env=environment, **streams).returncode


def prepare(environment: dict[str, str]) -> None:
    """Install what is not yet in the cache. The libraries follow pyproject.toml."""
    stamp = CACHE / "installed.stamp"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print(f"Installing into {CACHE}...", file=sys.stderr, flush=True)
    if not stamp.is_file():
        install_python()
    wine(["winecfg", "-v", "win10"], environment)  # which also makes the prefix
    shutil.copy(PYTHON.parent / "ucrtbase.dll", SYSTEM32)  # where Windows has it, and a download finds it
    add_bcryptprimitives()
    pip = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--only-binary",
        ":all:",
        "--editable",
        ".[dev,build]",
    ]
    for command in ([str(PYTHON), "-m", "ensurepip"], [str(PYTHON), *pip]):
        if wine(command, environment):
            raise SetupError(f"Could not run {' '.join(command)}; the reason is above.")
    stamp.write_text(wanted)


def install_python() -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PYTHON.parent)]
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run([*create, *source, "python=3.12"], "install Python for Windows")
    # Wine 8 lacks CopyFile2. Without it, shutil copies a file by itself.
    (PYTHON.parent / "Lib" / "site-packages" / "wine.pth").write_text(
        "import _winapi; vars(_winapi).pop('CopyFile2', None)\n"
    )


def add_bcryptprimitives() -> None:
    """Extensions written in Rust call ProcessPrng, which Wine 8 lacks. RtlGenRandom does the same job."""
    with tempfile.TemporaryDirectory() as folder:
        exports = Path(folder) / "exports.def"
        exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = SYSTEM32 / "bcryptprimitives.dll"
        link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", str(library), str(exports)]
        run(link, f"build {library.name}")


def windows_command(arguments: list[str]) -> list[str] | None:
    """What to run under Wine, or None if the command line is not understood."""
    match arguments:
        case []:
            return [str(PYTHON), "-m", "pytest", *(test for test in TESTS if (ROOT / test).exists())]
        case ["test", *rest]:
            return [str(PYTHON), "-m", "pytest", *rest]
        case ["build"]:
            return [str(PYTHON), "-m", "tools.download"]
        case ["python", *rest]:
            return [str(PYTHON), *rest]
        case ["run", program, *rest]:
            return [program, *rest]
    return None


def main(arguments: list[str]) -> int:
    if (given := windows_command(arguments)) is None:
        print(__doc__, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    if missing := [program for program in ("wine", "ld", "micromamba") if not shutil.which(program)]:
        raise SetupError(f"Not found: {', '.join(missing)}. Install wine, wine64, binutils and micromamba.")
    with screen() as with_display:
        environment = with_display | WINE_SETTINGS
        try:
            prepare(environment | PYTHON_PATHS)
            return wine(given, environment if arguments[:1] == ["run"] else environment | PYTHON_PATHS)
        finally:
            subprocess.run(["wineserver", "--wait"], env=environment)  # it needs its screen until it ends


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
