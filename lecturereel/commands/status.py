"""Turns a command's failure into a message and an exit status."""

import os
import sys
from collections.abc import Callable

from lecturereel.errors import BuildError, InputError

INTERRUPTED = 130


def status_of(command: Callable[[], object]) -> int:
    try:
        command()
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
