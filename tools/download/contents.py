"""What goes into the download, beyond what PyInstaller finds by following imports, and what stays out."""

import pickle
from collections.abc import Iterator
from importlib.metadata import files, version
from pathlib import Path, PurePath

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "mmv_arcade"

DATA = {
    ROOT / "levels": "levels",
    ROOT / "resources": "resources",
    PACKAGE / "ui" / "shaders": "mmv_arcade/ui/shaders",
}
# Imported only by the Gymnasium environment, or by parts of libraries that the game never calls.
UNUSED_MODULES = (
    *("mmv_arcade.gym", "gymnasium", "scipy", "pandas", "matplotlib", "IPython", "jinja2", "yaml", "pytz"),
    *("pytest", "hypothesis", "mypy", "pydantic.mypy", "pydantic.v1", "setuptools", "pkg_resources"),
    *("tkinter", "sqlite3", "readline", "curses", "dbm", "_uuid", "PIL.AvifImagePlugin"),
)
# Python's own modules need these. Any other must be the player's: a graphics driver may need a newer one.
SYSTEM_LIBRARIES = ("libssl*", "libcrypto*", "libffi*", "libz.*", "libbz2*", "liblzma*", "libexpat*")
FONT = "Liberation_Sans_Bold.ttf"


def modules() -> dict[str, Path]:
    """The game's modules. Commands and features are imported by name, which PyInstaller cannot follow."""
    paths = (path for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "gym"))
    names = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    return {name.removesuffix(".__init__"): path for name, path in names.items()}


def hidden_imports() -> list[str]:
    """The game's modules, and the one with a hash for a name that holds tomli's compiled code."""
    compiled = (file.name.partition(".")[0] for file in files("tomli") or () if "__mypyc" in file.name)
    return [*modules(), *compiled]


def kept_as_source() -> Iterator[str]:
    """The modules that stay .py files."""
    yield "bidi"  # it is under the LGPL, so it must be replaceable
    # numba finds a kernel's cache by its source file.
    yield from (name for name, path in modules().items() if b"@Kernel" in path.read_bytes())


def is_wanted(name: str) -> bool:
    """Whether the game needs a file that PyInstaller has collected."""
    path = PurePath(name)
    if path.parts[0] == "arcade":
        return path.suffix in (".glsl", ".dylib") or path.name == FONT
    # One holds the path of the checkout. The other is tools/wine.py's stand-in for a part of Windows.
    return path.name not in ("direct_url.json", "bcryptprimitives.dll")


def mend_arcade(folder: Path) -> None:
    """Add the two files that Arcade reads on import."""
    arcade = folder / "_internal" / "arcade"
    (arcade / "VERSION").write_text(version("arcade"))  # its own PyInstaller hook puts this a folder too deep
    (arcade / "resources" / "system" / "gamecontrollerdb.txt").touch()  # the game takes no controllers


def empty_unused_locales(folder: Path) -> None:
    """Empty Babel's data for the languages that the game lacks. They stay known, so packs may hold them."""
    used = {"root", "en", *(path.stem.partition("_")[0] for path in (ROOT / "resources").rglob("*.po"))}
    for path in (folder / "_internal" / "babel" / "locale-data").glob("*.dat"):
        if path.stem.partition("_")[0] not in used:
            path.write_bytes(pickle.dumps({}))
