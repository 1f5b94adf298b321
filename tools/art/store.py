"""Sprites on disk: a PNG for each layer, and one manifest."""

import json
from collections.abc import Collection
from pathlib import Path

from PIL import Image

from art.space import Frame
from art.sprite import Layer, Sprite


class SpriteStore:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._manifest = folder / "sprites.json"
        self._entries = json.loads(self._manifest.read_text("utf-8")) if self._manifest.exists() else {}

    def save(self, name: str, sprite: Sprite) -> None:
        for kind, layer in sprite.layers.items():
            layer.image.save(self._path(name, kind), optimize=True)
        boxes = {kind: layer.frame for kind, layer in sprite.layers.items()}
        self._entries[name] = {"layers": boxes, **sprite.markers}
        self._write_manifest()

    def load(self, name: str) -> Sprite:
        markers = dict(self._entries[name])
        layers = {
            kind: Layer(Image.open(self._path(name, kind)).convert("RGBA"), Frame(*box))
            for kind, box in markers.pop("layers").items()
        }
        return Sprite(layers, markers)

    def prune(self, names: Collection[str]) -> None:
        """Forget sprites that are not among `names`, and delete pictures that no sprite uses."""
        self._entries = {name: entry for name, entry in self._entries.items() if name in names}
        self._write_manifest()
        used = {self._path(name, kind) for name, entry in self._entries.items() for kind in entry["layers"]}
        for path in set(self._folder.glob("*.*.png")) - used:
            path.unlink()

    def summary(self) -> str:
        paths = list(self._folder.glob("*.png"))
        pixels = 0
        for path in paths:
            with Image.open(path) as image:
                pixels += image.width * image.height
        size = sum(path.stat().st_size for path in paths)
        return f"{len(self._entries)} sprites, {pixels / 1e6:.2f} million pixels, {size / 1e6:.2f} MB"

    def _path(self, name: str, kind: str) -> Path:
        return self._folder / f"{name}.{kind}.png"

    def _write_manifest(self) -> None:
        # One sprite to a line keeps diffs readable.
        lines = [f'  "{name}": {json.dumps(entry)}' for name, entry in sorted(self._entries.items())]
        self._manifest.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
