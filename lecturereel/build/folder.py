"""An output folder that changes all at once or not at all, and remembers what each file was made from."""

import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from lecturereel.build.key import Inputs, differences
from lecturereel.files import PARTIAL_PREFIX, replacing

STATE = ".lecturereel.json"
OUTDATED = "outdated"


class Product(NamedTuple):
    inputs: Inputs
    write: Callable[[Path], object]


class Changes(NamedTuple):
    written: dict[str, str]
    """The reason, by file."""
    set_aside: list[str]


def _stamp(path: Path) -> list[int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return [status.st_size, status.st_mtime_ns]


def _read_state(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / STATE).read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError):
        return {}


def _reason(record: Mapping[str, Any] | None, inputs: Inputs, path: Path) -> str | None:
    """Why the file must be written; None if it is up to date."""
    if record is None:
        return "new"
    if changed := differences(record["inputs"], inputs):
        more = f" and {len(changed) - 4} more" if len(changed) > 4 else ""
        return f"{', '.join(changed[:4])}{more} changed"
    return None if _stamp(path) == record["stamp"] else "it was missing or altered"


def publish(
    folder: Path, products: Mapping[str, Product], is_current: Callable[[str, Inputs], bool]
) -> Changes:
    """Bring `products` up to date. Our other files that are no longer `is_current` move to outdated/."""

    def plan() -> tuple[dict[str, Any], dict[str, str], list[str]]:
        state = _read_state(folder)
        reasons = {
            name: _reason(state.get(name), product.inputs, folder / name)
            for name, product in products.items()
        }
        stale = [
            name for name in state if name not in products and not is_current(name, state[name]["inputs"])
        ]
        return state, {name: reason for name, reason in reasons.items() if reason}, stale

    if not any(plan()[1:]):
        return Changes({}, [])
    from filelock import FileLock  # slow to import, and a run with nothing to do needs no lock

    (folder / "scenes").mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lecturereel.lock"):
        state, written, stale = plan()
        for name in products:  # left by a run that was killed while it held the lock
            for leftover in (folder / name).parent.glob(f"{PARTIAL_PREFIX}*-{Path(name).name}"):
                leftover.unlink()
        # Every file is complete before the first takes its final name; the last product is renamed last.
        with ExitStack() as renames:
            for name in reversed(written):
                partial = renames.enter_context(replacing(folder / name))
                products[name].write(partial)
                state[name] = {"inputs": products[name].inputs, "stamp": _stamp(partial)}
            set_aside = [name for name in stale if _stamp(folder / name) == state.pop(name)["stamp"]]
            partial_state = renames.enter_context(replacing(folder / STATE))
            partial_state.write_text(json.dumps(state), encoding="utf-8")
            for name in set_aside:
                (folder / OUTDATED / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).replace(folder / OUTDATED / name)
    return Changes(written, set_aside)
