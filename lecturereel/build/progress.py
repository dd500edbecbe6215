"""A progress bar with the time left; in a log file, one line for each finished scene."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

_REFRESH_SECONDS = 0.15


class SceneProgress:
    def __init__(self, bar: Progress, estimates: Sequence[int]) -> None:
        self._bar, self._estimates = bar, estimates
        self._task = bar.add_task("", total=1, left="")
        self._frames: Sequence[int] = [0] * len(estimates)
        self._finished: set[int] = set()
        self._start = self._refreshed = time.monotonic()

    def _share(self) -> float:
        pairs = enumerate(zip(self._frames, self._estimates, strict=True))
        done = sum(
            total if index in self._finished else min(frames, 0.97 * total)
            for index, (frames, total) in pairs
        )
        return done / sum(self._estimates)

    def _time_left(self) -> str:
        share = self._share()
        if not 0.02 < share < 1:
            return ""
        minutes, seconds = divmod(round((time.monotonic() - self._start) * (1 - share) / share), 60)
        return f"{minutes}:{seconds:02} left"

    def advance(self, frames: Sequence[int]) -> None:
        self._frames = frames
        if time.monotonic() - self._refreshed > _REFRESH_SECONDS:
            self._refreshed = time.monotonic()
            description = f"Drawing, {len(self._finished)} of {len(self._estimates)} scenes done"
            self._bar.update(
                self._task, completed=self._share(), description=description, left=self._time_left()
            )
            self._bar.refresh()

    def finish(self, index: int, name: str) -> None:
        self._finished.add(index)
        if self._bar.disable:
            count = f"[{len(self._finished)}/{len(self._estimates)}]"
            print(f"{count} {name}  {self._time_left()}".rstrip(), file=sys.stderr, flush=True)


@contextmanager
def scene_progress(estimates: Sequence[int]) -> Iterator[SceneProgress]:
    """`estimates` are each scene's frames."""
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[left]}"),
    )
    # No refresh thread and no redirected streams: workers are forked while the bar is up.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    ) as bar:
        yield SceneProgress(bar, estimates)
