"""Runs one task for each scene on all cores. No worker outlives its parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from lecturereel.errors import BuildError, InputError
from lecturereel.render.startup import import_manim

T = TypeVar("T")
Task = Callable[[Callable[[int], None]], T]
"""Takes a function to which it reports the work that it has done."""

# A fork inherits the imported Manim. Elsewhere forking is unsafe or absent.
CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_TICK_SECONDS = 0.2
_work_done: Any = None


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def die_with_parent() -> None:
    parent = multiprocessing.parent_process()

    def guard() -> None:
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=guard, daemon=True).start()


def _start_worker(work_done: Any) -> None:
    global _work_done
    _work_done = work_done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    die_with_parent()
    import_manim()


def _count(index: int, amount: int) -> None:
    _work_done[index] += amount


def _attempt(task: Task[T], report: Callable[[int], None]) -> T | BuildError | InputError:
    try:
        return task(report)
    except (BuildError, InputError) as error:
        return error


def run_tasks(
    tasks: Sequence[Task[T]], jobs: int | None, on_progress: Callable[[Sequence[int]], None] = lambda _: None
) -> Iterator[tuple[int, T | BuildError | InputError]]:
    """Start the tasks in order; yield each one's index and result as it ends. A failure stops no other."""
    import_manim()
    workers = min(jobs or core_count(), len(tasks))
    if workers == 1:
        done = [0] * len(tasks)

        def report(index: int, amount: int) -> None:
            done[index] += amount
            on_progress(done)

        yield from ((index, _attempt(task, partial(report, index))) for index, task in enumerate(tasks))
        return
    shared = CONTEXT.RawArray("q", len(tasks))
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, CONTEXT, _start_worker, (shared,)) as pool:
        try:
            pending = {
                pool.submit(_attempt, task, partial(_count, index)): index for index, task in enumerate(tasks)
            }
            while pending:
                for future in wait(pending, _TICK_SECONDS, FIRST_COMPLETED).done:
                    yield pending.pop(future), future.result()
                on_progress(shared[:])
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenProcessPool):
                raise BuildError(
                    "A worker was killed, perhaps for lack of memory. Try again with --jobs 1."
                ) from None
            raise
