import gc
import os

from lecturereel.render.startup import import_manim
from lecturereel.running.workers import Task, run_tasks


def collect(_):
    gc.collect()


def test_a_worker_frees_none_of_its_parents_garbage(tmp_path):
    """Freeing a PyAV filter graph in a fork never returns."""

    class Cycle:
        def __init__(self):
            self.me = self

        def __del__(self):
            (tmp_path / str(os.getpid())).touch()

    import_manim()
    gc.collect()
    Cycle()
    assert list(run_tasks([Task(collect, alone=True)], jobs=1)) == [(0, None)]
    gc.collect()
    assert [path.name for path in tmp_path.iterdir()] == [str(os.getpid())]
