"""The entry point: runs one command."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from lecturereel.commands.options import Invocation, parse
from lecturereel.commands.status import status_of


def _run(invocation: Invocation) -> None:
    module, _, function = invocation.handler.partition(":")
    handler = getattr(importlib.import_module(f"lecturereel.commands.{module}"), function)
    handler(invocation.options, **invocation.extras)


def main(argv: Sequence[str] | None = None) -> int:
    # Our arrays are tiny and each core has its own worker, so BLAS threads only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and frames make many objects and few cycles, so collect less often, and not at all on exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Windows gives a pipe or a file its legacy code page, which may have no Hangul or no minus sign.
    encoding = "utf-8" if sys.platform == "win32" else None
    if encoding:
        os.environ["PYTHONIOENCODING"] = f"{encoding}:backslashreplace"  # for the processes that we start
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    return status_of(lambda: _run(parse(sys.argv[1:] if argv is None else argv)))
