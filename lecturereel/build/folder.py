"""The one way in which a command writes into a folder of the user's."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lecturereel.build.key import differences
from lecturereel.build.state import STATE, Origin, Record, State, stamp_of
from lecturereel.build.swap import OUTDATED, Move, Owner, discard, some_of, staging_path, swap
from lecturereel.digest import bytes_digest, file_digest
from lecturereel.errors import InputError
from lecturereel.files import PARTIAL_PREFIX

_LOCK = ".lecturereel.lock"

Recognise = Callable[[Path, Owner | None], Owner | None]
"""Whose a file is by its own content, given what the state says: None if it is not on record."""


class Product(NamedTuple):
    origin: Origin
    write: Callable[[Path], object]
    always: bool = False
    """Whether to write it although its origin is the same."""


class Changes(NamedTuple):
    written: dict[str, str]
    """The reason, by file."""
    moves: list[Move]
    state: State


def product_of(content: bytes, origin: Origin | None = None) -> Product:
    origin = origin or Origin()
    inputs = origin.inputs | {"contents": bytes_digest(content)}
    return Product(replace(origin, inputs=inputs), lambda path: path.write_bytes(content))


def _reason(state: State, name: str, product: Product) -> str | None:
    """Why the file must be written; None if it is up to date."""
    if (record := state.records.get(name)) is None:
        return "new"
    if not record.checksum:
        return "no checksum was on record"
    before, origin = record.origin, product.origin
    scenes = [scene_id for scene_id, inputs in origin.scenes.items() if before.scenes.get(scene_id) != inputs]
    changed = [*differences(before.inputs, origin.inputs), *scenes]
    if changed := changed + differences(before.request, origin.request):
        return f"{some_of(changed)} changed"
    if name not in state.intact:
        return "it was missing or altered"
    return "asked for" if product.always else None


def publish(
    folder: Path,
    products: Mapping[str, Product],
    *,
    is_outdated: Callable[[str, Origin], bool] = lambda *_: False,
    unneeded: Callable[[State], Iterable[str]] = lambda _: (),
    recognise: Recognise = lambda _, recorded: recorded,
) -> Changes:
    """Bring `products` up to date, all or none. The last of them is the last to take its name.

    Of our other files, those that are `is_outdated` move to outdated/, and the `unneeded` are deleted.
    """

    def plan() -> tuple[State, dict[str, str], list[str], list[str]]:
        state = State(folder)
        reasons = {name: _reason(state, name, product) for name, product in products.items()}
        others = [name for name in state.records if name not in products and os.path.lexists(folder / name)]
        return (
            state,
            {name: reason for name, reason in reasons.items() if reason},
            [name for name in others if is_outdated(name, state.records[name].origin)],
            [name for name in unneeded(state) if name not in products],
        )

    state, *work = plan()
    if not any(work):
        if state.needs_saving:  # copied or touched; the next run need not read every file again
            with suppress(OSError), _locked(folder):
                State(folder).save()
        return Changes({}, [], state)

    def owner_of(name: str) -> Owner:
        try:
            return recognise(folder / name, state.owner_of(name)) or Owner.USER
        except PermissionError:
            return Owner.USER

    with _locked(folder):
        state, written, outdated, surplus = plan()
        _discard_leftovers(folder, {*products, *state.records, STATE})
        staged = {name: staging_path(folder, name) for name in written}
        try:
            new = {}
            for name, path in staged.items():
                products[name].write(path)
                new[name] = Record(products[name].origin, file_digest(path), stamp_of(path))
            old = {f"{OUTDATED}/{name}": replace(state.records[name], origin=Origin()) for name in outdated}
            state.save(pending=new | old)
            moves = swap(folder, staged, owner_of, outdated, surplus)
        finally:
            for path in staged.values():
                discard(path)
        state.records |= {move.target: old[move.target] for move in moves if move.owner is Owner.OURS}
        for name, record in new.items():
            state.records[name] = _renamed(record, folder / name)
        with suppress(OSError):  # the files are in place, and `pending` already says so
            state.save()
    return Changes(written, moves, state)


def _renamed(record: Record, path: Path) -> Record:
    """A rename changes part of the stamp. Any other change must not pass for ours."""
    stamp = stamp_of(path)
    return replace(record, stamp=stamp) if stamp[:2] == record.stamp[:2] else record


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock  # slow to import, and a run with nothing to do needs no lock

    folder.mkdir(parents=True, exist_ok=True)
    for path in (folder / STATE, folder / _LOCK):
        if path.is_dir():
            raise InputError(f"{path} is a folder, and lecturereel needs that name for a file. Rename it.")
    with FileLock(folder / _LOCK):
        yield


def _discard_leftovers(folder: Path, names: set[str]) -> None:
    """Those of a run that was killed while it held the lock."""
    endings = tuple(f"-{name.replace('/', '-')}" for name in names)
    for parent in {parent for name in names for parent in Path(name).parents}:
        for path in (folder / parent).glob(f"{PARTIAL_PREFIX}*"):
            if path.name.endswith(endings):
                discard(path)
