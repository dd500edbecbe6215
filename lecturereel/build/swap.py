"""Putting files under their final names, all of them or none, without losing what was there."""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from lecturereel.digest import file_digest
from lecturereel.errors import BuildError
from lecturereel.files import numbered_names, partial_path

OUTDATED = "outdated"
UNVERIFIED = f"{OUTDATED}/unverified"


class Owner(Enum):
    OURS = auto()
    """Byte for byte as we wrote it. Nothing else is ever deleted."""
    UNVERIFIED = auto()
    """It looks like ours, but no checksum says that it is unchanged."""
    USER = auto()


class Move(NamedTuple):
    source: str
    target: str
    owner: Owner


def staging_path(folder: Path, name: str) -> Path:
    """Where to write `name` first: on the same drive, without making or moving anything."""
    nearest = next(parent for parent in (folder / name).parents if parent.is_dir())
    return partial_path(nearest / name.replace("/", "-"))


def swap(
    folder: Path,
    staged: Mapping[str, Path],
    owner_of: Callable[[str], Owner],
    outdated: Collection[str] = (),
    unneeded: Collection[str] = (),
) -> list[Move]:
    """Give the `staged` files their names, move `outdated` ones to outdated/ and delete `unneeded` ones.

    All old files leave before the first new one comes, so even a crash leaves no mixture of the two.
    """
    arriving = {name: path for name, path in staged.items() if not _same_content(folder / name, path)}
    with ExitStack() as undo:
        renames = _Renames(folder, owner_of, undo)
        for name in outdated:
            renames.clear(name, keep_as=f"{OUTDATED}/{name}")
        for name in (*reversed(arriving), *unneeded):
            renames.clear(name)
        for name, path in arriving.items():
            renames.rename(path, folder / name)
        undo.pop_all()
    for path in renames.replaced:
        discard(path)
    return renames.moves


def discard(path: Path) -> None:
    """Delete a hidden file of ours. One that cannot go yet is left for a later run."""
    with suppress(OSError):
        if not os.access(path, os.W_OK):  # Windows deletes no read-only file
            path.chmod(stat.S_IWRITE)
        path.unlink()


def _same_content(path: Path, staged: Path) -> bool:
    try:
        same_size = path.is_file() and path.stat().st_size == staged.stat().st_size
        return same_size and file_digest(path) == file_digest(staged)
    except PermissionError:
        return False


class _Renames:
    """Steps that `undo` can take back."""

    def __init__(self, folder: Path, owner_of: Callable[[str], Owner], undo: ExitStack) -> None:
        self._folder, self._owner_of, self._undo = folder, owner_of, undo
        self.moves: list[Move] = []
        self.replaced: list[Path] = []

    def clear(self, name: str, keep_as: str | None = None) -> None:
        path = self._folder / name
        if not os.path.lexists(path):
            return
        owner = self._owner_of(name) if path.is_file() and not path.is_symlink() else Owner.USER
        if owner is Owner.USER:
            self._keep_beside(path)
        elif owner is Owner.UNVERIFIED:
            target = self._folder / UNVERIFIED / name
            self._keep(path, target, "copy", owner, try_plain=True)
        elif keep_as:
            self.clear(keep_as)
            self.rename(path, self._folder / keep_as)
            self.moves.append(Move(name, keep_as, owner))
        else:
            self.replaced.append(hidden := partial_path(path.with_name("old-" + name.replace("/", "-"))))
            self.rename(path, hidden)

    def rename(self, source: Path, target: Path) -> None:
        self._make_folder(target.parent)
        try:
            _move(source, target)
        except PermissionError as error:
            raise BuildError(
                f"Could not move {source}: {error.strerror}. If a player or another program has it open, "
                "close it and run this again. Earlier output is unchanged."
            ) from error
        self._undo.callback(_move, target, source)

    def _keep_beside(self, path: Path) -> None:
        self._keep(path, path, "yours", Owner.USER)

    def _keep(self, path: Path, like: Path, tag: str, owner: Owner, try_plain: bool = False) -> None:
        self._make_folder(like.parent)
        names = numbered_names(like, tag)
        target = like if try_plain else next(names)
        while not self._claim(target, path):
            target = next(names)
        self.rename(path, target)
        before, after = (each.relative_to(self._folder).as_posix() for each in (path, target))
        self.moves.append(Move(before, after, owner))

    def _claim(self, target: Path, source: Path) -> bool:
        """A rename replaces a file silently, so an empty one first takes the name from any other run."""
        if os.path.lexists(target):
            return False
        if not source.is_dir() or (source.is_symlink() and os.name != "nt"):
            try:
                target.touch(exist_ok=False)
            except FileExistsError:
                return False
            self._undo.callback(_release, target)
        return True

    def _make_folder(self, path: Path) -> None:
        if not path.is_dir():
            self._make_folder(path.parent)
            if os.path.lexists(path):
                self._keep_beside(path)
            path.mkdir()
            self._undo.callback(path.rmdir)


def _release(claim: Path) -> None:
    """If undoing a rename failed, the user's file is still here, and must stay."""
    with suppress(OSError):
        if claim.lstat().st_size == 0:
            claim.unlink()


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(source, target)  # a subfolder is a link to another drive


def print_moves(moves: Collection[Move]) -> None:
    for move in moves:
        if move.owner is Owner.USER:
            print(f"  {move.source:28} was edited, or is not on record as ours; kept as {move.target}")
    for owner, place, why in (
        (Owner.OURS, OUTDATED, "no longer matching the lecture"),
        (Owner.UNVERIFIED, UNVERIFIED, "no checksum on record, so perhaps edited"),
    ):
        if names := [move.source for move in moves if move.owner is owner]:
            print(f"  {some_of(names)}: {why}; moved to {place}/")


def some_of(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
