"""The entry point: runs one command, and turns failures into a message and an exit status."""

import atexit
import gc
import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from lecturereel.commands.options import parse
from lecturereel.errors import BuildError, InputError

INTERRUPTED = 130


def run(arguments: Namespace) -> int:
    module, _, function = arguments.handler.partition(":")
    try:
        getattr(importlib.import_module(f"lecturereel.commands.{module}"), function)(arguments)
        sys.stdout.flush()
    except (InputError, BuildError) as error:
        print(f"lecturereel: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        print(f"lecturereel: {error.strerror or error}{place}. Earlier output is unchanged.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nlecturereel: interrupted. Finished scenes are kept for the next run.", file=sys.stderr)
        return INTERRUPTED
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    # Our arrays are tiny and each core has its own worker, so BLAS threads only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and frames make many objects and few cycles, so collect less often, and not at all on exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Windows gives a pipe or a file its legacy code page, which may have no Hangul or no minus sign.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    return run(parse(sys.argv[1:] if argv is None else argv))
