"""Bake the game's sprites and icons into resources/. See docs/art.md."""

import argparse
import time
from fnmatch import fnmatchcase
from pathlib import Path

from art import catalogue, icons
from art.renderer import Renderer
from art.sheet import contact_sheet
from art.store import SpriteStore

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
ICONS = "icons"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "patterns", nargs="*", metavar="NAME", help=f"a sprite, a pattern like 'coal-*', or '{ICONS}'"
    )
    parser.add_argument("--sheet", type=Path, metavar="PNG", help="also write a contact sheet of them")
    arguments = parser.parse_args()

    known = [*catalogue.NAMES, ICONS]
    patterns = arguments.patterns or ["*"]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in known):
            parser.error(f"no sprite is called {pattern!r}")
    chosen = [name for name in known if any(fnmatchcase(name, pattern) for pattern in patterns)]
    sprites = [name for name in chosen if name != ICONS]
    if arguments.sheet and not sprites:
        parser.error("a contact sheet needs at least one sprite")

    started = time.perf_counter()
    if ICONS in chosen:
        icons.save_all(RESOURCES / "icons")
    store, renderer = SpriteStore(RESOURCES / "sprites"), Renderer()
    for name in sprites:
        print(name, flush=True)
        store.save(name, catalogue.make(name, renderer))
    store.prune(catalogue.NAMES)
    print(f"Took {time.perf_counter() - started:.0f} s. On disk: {store.summary()}.")

    if arguments.sheet:
        baked = {name: store.load(name) for name in sprites}
        contact_sheet(baked, catalogue.make("rotor", renderer)).save(arguments.sheet)


if __name__ == "__main__":
    main()
