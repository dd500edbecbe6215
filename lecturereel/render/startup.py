"""Importing Manim without the libraries that it loads for features which a scene may never use."""

import gc
import importlib
import sys
from contextlib import chdir
from functools import reduce
from pathlib import Path
from typing import Any

DEFERRED = ("scipy.spatial.transform", "bs4", "networkx")


class _Deferred:
    """Stands for a module or something in it, and imports the module on the first call or type test."""

    def __init__(self, module: str, *attributes: str) -> None:
        self._module = module
        self._attributes = attributes

    def _resolve(self) -> Any:
        return reduce(getattr, self._attributes, importlib.import_module(self._module))

    def __getattr__(self, name: str) -> "_Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Deferred(self._module, *self._attributes, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._resolve()(*args, **kwargs)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._resolve())


def import_manim(folder: Path = Path(__file__).parent) -> None:
    """Import Manim quickly, and unaffected by any manim.cfg but the one in `folder`.

    Call it before anything else imports Manim, and while no other thread uses relative paths.
    Only Manim sees the stand-ins: later imports of those libraries get the real ones.
    """
    if "manim" in sys.modules:
        return
    stand_ins: dict[str, Any] = {name: _Deferred(name) for name in DEFERRED if name not in sys.modules}
    sys.modules.update(stand_ins)
    gc.disable()
    try:
        with chdir(folder):
            importlib.import_module("manim")
    finally:
        for name in stand_ins:
            del sys.modules[name]
        # Modules live for ever: spare every later collection, here and in forked workers, from visiting them.
        gc.freeze()
        gc.enable()
