"""Runs one task for each scene on all cores. No worker outlives its parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, Generic, TypeVar

from lecturereel.errors import BuildError, InputError, blaming
from lecturereel.render.startup import import_manim

T = TypeVar("T")
Failure = BuildError | InputError

# A fork inherits the imported Manim. Elsewhere forking is unsafe or absent.
CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_TICK_SECONDS = 0.2


@dataclass(frozen=True)
class Task(Generic[T]):
    run: Callable[[Callable[[int], None]], T]
    """Takes a function to which it reports the work that it has done."""
    alone: bool
    """Whether no task may follow it in its process: a user's code may change Manim's defaults."""
    fresh: bool = False
    """Whether it imports Manim itself, and so needs a process that has not."""


def task_with_manim_cfg(folder: Path, run: Callable[[Callable[[int], None]], T]) -> Task[T]:
    """Manim fixes some defaults, such as the size of Axes, by the manim.cfg that it finds on import."""
    return Task(partial(_with_manim_cfg, folder, run), alone=True, fresh=True)


def _with_manim_cfg(
    folder: Path, run: Callable[[Callable[[int], None]], T], report: Callable[[int], None]
) -> T:
    with blaming(folder / "manim.cfg", InputError):
        import_manim(folder)
    return run(report)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def die_with_parent() -> None:
    parent = multiprocessing.parent_process()

    def guard() -> None:
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=guard, daemon=True).start()


def _attempt(task: Task[T], report: Callable[[int], None]) -> T | Failure:
    try:
        return task.run(report)
    except (BuildError, InputError) as error:
        return error


def _serve(pipe: Any, work_done: Any, fresh: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    die_with_parent()
    if not fresh:
        import_manim()

    def count(index: int, amount: int) -> None:
        work_done[index] += amount

    while True:
        index, task = pipe.recv()
        result = _attempt(task, partial(count, index))
        sys.stdout.flush()
        pipe.send(result)


class _Worker:
    def __init__(self, work_done: Any, fresh: bool) -> None:
        context: Any = multiprocessing.get_context("spawn") if fresh else CONTEXT
        self.pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end, work_done, fresh))
        # PyAV's garbage owns threads, which a fork lacks: freeing it there would never return.
        gc.collect()
        self._process.start()
        other_end.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def run_tasks(
    tasks: Sequence[Task[T]], jobs: int | None, on_progress: Callable[[Sequence[int]], None] = lambda _: None
) -> Iterator[tuple[int, T | Failure]]:
    """Start the tasks in order; yield each one's index and result as it ends. A failure stops no other."""
    count = min(jobs or core_count(), len(tasks))
    if count > 1 or any(task.alone for task in tasks):
        yield from _run_in_workers(tasks, count, on_progress)
        return
    import_manim()
    done = [0] * len(tasks)

    def report(index: int, amount: int) -> None:
        done[index] += amount
        on_progress(done)

    yield from ((index, _attempt(task, partial(report, index))) for index, task in enumerate(tasks))


def _run_in_workers(
    tasks: Sequence[Task[T]], count: int, on_progress: Callable[[Sequence[int]], None]
) -> Iterator[tuple[int, T | Failure]]:
    if CONTEXT.get_start_method() == "fork" and not all(task.fresh for task in tasks):
        import_manim()
    work_done, waiting = CONTEXT.RawArray("q", len(tasks)), deque(range(len(tasks)))
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, int]] = {}
    try:
        while waiting or busy:
            starting = [waiting.popleft() for _ in range(min(count - len(busy), len(waiting)))]
            for index in starting:  # all start before any is sent its task, which may have to wait for it
                fresh = tasks[index].fresh
                worker = idle.pop() if idle and not fresh else _Worker(work_done, fresh)
                busy[worker.pipe] = worker, index
            for worker, index in busy.values():
                if index in starting:
                    worker.pipe.send((index, tasks[index]))
            for pipe in wait(busy, _TICK_SECONDS):
                worker, index = busy[pipe]
                try:
                    result, reusable = worker.pipe.recv(), not tasks[index].alone
                except (EOFError, OSError):
                    advice = "A worker was killed, perhaps for lack of memory. Try again with --jobs 1."
                    result, reusable = BuildError(advice), False
                if reusable and waiting:
                    idle.append(worker)
                else:
                    worker.stop()
                del busy[pipe]
                yield index, result
            on_progress(work_done[:])
    finally:
        for worker in [*idle, *(worker for worker, _ in busy.values())]:
            worker.stop()
