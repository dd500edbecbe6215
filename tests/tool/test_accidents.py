"""Whatever goes wrong, no final name holds a broken file and nothing finished is lost."""

import errno
import os
import resource
import shutil
import signal
import subprocess

import psutil
import pytest

from tests.tool.running import DRAFT, command, decoded, edit, rebuilt, run, snapshot, wait_until

CHANGED = ("--set", "left.heads=0.1", "--set", "right.heads=0.2")
BEND = '        self.tell("bend"'


@pytest.fixture
def built(tmp_path, two_coins):
    """The options of a lecture that has been rendered once."""
    run(tmp_path, *two_coins, *DRAFT)
    return (*two_coins, *DRAFT)


def cached_scenes(folder):
    return len(list((folder / "cache").rglob("[0-9a-f]*.json")))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_stopping_keeps_the_last_output_and_finished_scenes(tmp_path, built, stop, status):
    before = snapshot(tmp_path / "out")
    stall = (
        '        import os, time\n        while os.path.exists("../stall"):\n            time.sleep(0.05)\n'
    )
    edit(tmp_path / "right" / "scene.py", BEND, stall + BEND)
    (tmp_path / "stall").touch()
    with subprocess.Popen(
        command(*built, *CHANGED, "--jobs", 2),
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        try:
            wait_until(lambda: cached_scenes(tmp_path) == 3)
            workers = psutil.Process(build.pid).children(recursive=True)
            build.send_signal(stop)
            assert build.wait(60) == status
            assert workers
            wait_until(lambda: not any(map(is_running, workers)), 20)
        finally:
            (tmp_path / "stall").unlink()
        assert b"Traceback" not in build.stderr.read()
    assert snapshot(tmp_path / "out") == before
    run(tmp_path, *built, *CHANGED)
    assert rebuilt(tmp_path / "out") == ["right"]


def test_one_failing_scene_costs_no_other(tmp_path, built):
    before = snapshot(tmp_path / "out")
    edit(tmp_path / "right" / "scene.py", BEND, "        1 / 0\n" + BEND)
    error = run(tmp_path, *built, *CHANGED, status=1).stderr
    assert "right failed: ZeroDivisionError" in error
    assert "scene.py, line" in error
    assert snapshot(tmp_path / "out") == before
    edit(tmp_path / "right" / "scene.py", "        1 / 0\n", "")
    run(tmp_path, *built, *CHANGED)
    assert rebuilt(tmp_path / "out") == ["right"]


def test_a_worker_that_dies_is_reported(tmp_path, built):
    edit(tmp_path / "right" / "scene.py", BEND, "        import os; os._exit(9)\n" + BEND)
    assert "worker was killed" in run(tmp_path, *built, *CHANGED, "--jobs", 2, status=1).stderr


def test_code_saved_during_a_render_is_not_cached_under_the_old_key(tmp_path, built):
    edit(tmp_path / "right" / "scene.py", BEND, '        open(__file__, "a").write("#")\n' + BEND)
    assert "saved while it was drawn" in run(tmp_path, *built, status=1).stderr
    assert cached_scenes(tmp_path) == 2


def test_a_disk_that_fills_while_drawing(tmp_path, built):
    before = snapshot(tmp_path / "out")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    no_bytecode = {"PYTHONDONTWRITEBYTECODE": "1"}
    run(tmp_path, *built, *CHANGED, status=1, preexec_fn=small_disk, env=no_bytecode)
    assert snapshot(tmp_path / "out") == before
    assert not list(tmp_path.rglob(".lecturereel-partial-*"))
    run(tmp_path, *built, *CHANGED)
    assert rebuilt(tmp_path / "out") == ["left", "right"]


def test_a_disk_that_fills_while_publishing(tmp_path, built, cli, monkeypatch):
    earlier = snapshot(tmp_path / "out")
    run(tmp_path, *built, *CHANGED)
    before, copy = snapshot(tmp_path / "out"), shutil.copyfile

    def copy_until_full(source, target):
        copy(source, target)
        if "left" in target.name:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_until_full)
        status, _, error = cli(*built)
    assert (status, snapshot(tmp_path / "out")) == (1, before)
    assert "No space left" in error
    assert cli(*built)[0] == 0
    assert snapshot(tmp_path / "out")["lecture.mp4"] == earlier["lecture.mp4"]


@pytest.mark.parametrize(
    ("pattern", "redrawn"), [("cache/**/*.mp4", 1), ("cache/**/*.json", 1), ("out/**/*.mp4", 0)]
)
def test_a_truncated_file_is_made_again(tmp_path, built, pattern, redrawn):
    before = snapshot(tmp_path / "out")["lecture.mp4"]
    wholes = {victim: victim.read_bytes() for victim in tmp_path.glob(pattern)}
    assert wholes
    for victim, whole in wholes.items():
        victim.write_bytes(whole[: len(whole) // 2])
    (tmp_path / "out" / "lecture.mp4").unlink()  # or nothing would need the bridge between the scenes
    run(tmp_path, *built)
    assert len(rebuilt(tmp_path / "out")) >= redrawn
    assert {victim: victim.read_bytes() for victim in wholes} == wholes
    assert snapshot(tmp_path / "out")["lecture.mp4"] == before


def test_two_runs_at_once_leave_the_whole_output_of_one(tmp_path, two_coins):
    variants = [(*two_coins, *DRAFT), (*two_coins, *DRAFT, "--set", "left.heads=0.3")]
    builds = [subprocess.Popen(command(*variant), cwd=tmp_path) for variant in variants]
    assert [build.wait(200) for build in builds] == [0, 0]
    results = []
    for index, variant in enumerate(variants):
        run(tmp_path, *variant, "--out", f"alone{index}")
        assert rebuilt(tmp_path / f"alone{index}") == []
        results.append(snapshot(tmp_path / f"alone{index}") | {"manifest.json": b""})
    assert snapshot(tmp_path / "out") | {"manifest.json": b""} in results
    assert "video" in decoded(tmp_path / "out" / "lecture.mp4")
