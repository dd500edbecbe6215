"""Importing Manim without the libraries that it loads for features which a scene may never use."""

import gc
import importlib
import sys
from contextlib import chdir
from pathlib import Path
from types import ModuleType
from typing import Any

DEFERRED = {
    "scipy.spatial.transform": ("Rotation",),
    "bs4": ("BeautifulSoup", "Tag"),
    "networkx": (),
}
"""Modules, and the names that Manim imports from them."""


class _DeferredName:
    """Stands for a module's class, and imports the module when the class is first used."""

    def __init__(self, module: str, name: str) -> None:
        self._target = lambda: getattr(importlib.import_module(module), name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._target()(*args, **kwargs)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._target())


class _DeferredModule(ModuleType):
    def __init__(self, module: str, names: tuple[str, ...]) -> None:
        super().__init__(module)
        vars(self).update({name: _DeferredName(module, name) for name in names})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(importlib.import_module(self.__name__), name)


def import_manim() -> None:
    """Import Manim quickly, and unaffected by a manim.cfg in the working folder.

    Call it before anything else imports Manim, and while no other thread uses relative paths.
    Only Manim sees the stand-ins: later imports of those libraries get the real ones.
    """
    if "manim" in sys.modules:
        return
    stand_ins = {name: _DeferredModule(name, DEFERRED[name]) for name in DEFERRED if name not in sys.modules}
    sys.modules.update(stand_ins)
    gc.disable()
    try:
        with chdir(Path(__file__).parent):
            importlib.import_module("manim")
    finally:
        for name in stand_ins:
            del sys.modules[name]
        # Modules live for ever: spare every later collection, here and in forked workers, from visiting them.
        gc.freeze()
        gc.enable()
