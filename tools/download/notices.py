"""The credits and licences that lie beside the download's program."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from tools.download.contents import ROOT

NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def write_notices(folder: Path, parts: Iterable[str]) -> None:
    """Write the game's credits, and the licence of each library that these modules and files are from."""
    licences = folder / "licences"
    shutil.copytree(ROOT / "resources" / "licences", licences)
    shutil.copy(Path(__file__).with_name("native-libraries.txt"), licences)
    shutil.copy(_python_licence(), licences / "python.txt")

    providers = packages_distributions()
    names = {name for part in parts for name in providers.get(re.split(r"[./\\]", part)[0], ())}
    libraries = [
        distribution(name) for name in sorted(names - {"mmv-arcade"} | {"pyinstaller"}, key=str.lower)
    ]
    for library in libraries:
        (licences / f"{library.name}.txt").write_text(_licence_text(library), encoding="utf-8")

    credits = (ROOT / "resources" / "CREDITS.md").read_text(encoding="utf-8")
    credits = re.sub(r"\]\((?!licences/|http)", "](_internal/resources/", credits)
    rows = "".join(f"- [{one.name} {one.version}](licences/{one.name}.txt)\n" for one in libraries)
    (folder / "CREDITS.md").write_text(f"{credits}\n{rows}", encoding="utf-8")


def _python_licence() -> Path:
    places = Path(sysconfig.get_path("stdlib")).glob("LICENSE*"), Path(sys.base_prefix).glob("LICENSE*")
    return next(path for place in places for path in place)


def _licence_text(library: Distribution) -> str:
    files = [
        file
        for file in library.files or ()
        if NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc")
    ]
    if not files:
        raise SystemExit(f"{library.name} has no licence file, so it cannot go into the download.")
    return "\n".join(f"== {file} ==\n\n{file.read_binary().decode(errors='replace')}" for file in files)
