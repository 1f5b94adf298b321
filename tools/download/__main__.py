"""Build the download for this system in dist/. `python tools/dev.py build` runs this."""

import platform
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

DIST = Path(__file__).resolve().parents[2] / "dist"


def main() -> None:
    system = f"{platform.system()}-{platform.machine()}".lower()
    folder = DIST / f"makers-valley-{version('mmv-arcade')}-{system}"
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={work}"]
        PyInstaller.__main__.run([*options, str(Path(__file__).with_name("game.spec")), "--", folder.name])
    kind = "zip" if sys.platform == "win32" else "gztar"  # a ZIP file would lose links and permissions
    archive = Path(shutil.make_archive(str(folder), kind, DIST, folder.name))
    print(f"{folder}\n{archive} ({archive.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
