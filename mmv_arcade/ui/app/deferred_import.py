"""Putting off an import that a library makes, and that the game seldom needs."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


@contextmanager
def deferred_import(package: str, *submodules: str, **type_aliases: object) -> Iterator[None]:
    """Within the block, importing these gives a proxy, which imports the package when it is first used.

    `importlib.util.LazyLoader` would load it at `from package import Name`, even for a name that is only for
    annotations. Give those as `type_aliases`.
    """
    proxy, names = ModuleType(package), (package, *(f"{package}.{name}" for name in submodules))

    def remove_proxy() -> None:
        for name in names:
            if sys.modules.get(name) is proxy:
                del sys.modules[name]

    def real_attribute(name: str) -> object:
        remove_proxy()
        return getattr(importlib.import_module(package), name)

    vars(proxy).update(type_aliases, __path__=[], __getattr__=real_attribute)
    if package not in sys.modules:
        sys.modules.update(dict.fromkeys(names, proxy))
    try:
        yield
    finally:
        remove_proxy()
