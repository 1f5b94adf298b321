# PyInstaller's recipe for the download. Its one argument is the folder's name.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from tools.download import contents
from tools.download.notices import write_notices

found = Analysis(
    ["start.py"],
    pathex=[str(contents.ROOT)],
    datas=[*contents.DATA.items(), *copy_metadata("mmv-arcade")],  # the metadata has the version
    hiddenimports=contents.hidden_imports(),
    excludes=list(contents.UNUSED_MODULES),
    module_collection_mode=dict.fromkeys(contents.kept_as_source(), "py"),
)
found.exclude_system_libraries(contents.SYSTEM_LIBRARIES)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="mmv-arcade",
    icon=None if sys.platform == "linux" else str(contents.ROOT / "resources/icons/window.png"),
    exclude_binaries=True,
    hide_console="hide-early" if sys.platform == "win32" else None,  # unless a terminal started it
)
files = [entry for entry in (*found.binaries, *found.datas) if contents.is_wanted(entry[0])]
folder = COLLECT(program, files, name=sys.argv[1])
contents.mend_arcade(Path(folder.name))
contents.empty_unused_locales(Path(folder.name))
write_notices(Path(folder.name), [entry[0] for entry in (*found.pure, *files)])
