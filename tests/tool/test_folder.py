"""The mechanism that writes into a user's folder: nothing of theirs is lost, whatever happens."""

import errno
import json
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from lecturereel.build import state
from lecturereel.build.folder import product_of, publish
from lecturereel.errors import BuildError
from tests.tool.running import snapshot

NAMES = ("scenes/a.mp4", "lecture.mp4", "lecture.srt")


def contents(version, names=NAMES):
    return {name: f"{name} {version}".encode() for name in names}


def put(folder, version, names=NAMES, **options):
    products = {name: product_of(content) for name, content in contents(version, names).items()}
    return publish(folder, products, **options)


def put_only_the_scene(folder, version):
    return put(folder, version, NAMES[:1], is_outdated=lambda name, _: name in NAMES)


def test_an_edit_that_keeps_size_and_time_is_kept(tmp_path):
    put(tmp_path, 1)
    status = (path := tmp_path / "lecture.srt").stat()
    path.write_bytes(mine := b"x" * status.st_size)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    put(tmp_path, 2)
    assert snapshot(tmp_path) == contents(2) | {"lecture.yours-1.srt": mine}


def test_a_copy_is_as_good_as_the_original_and_is_read_only_once(tmp_path, monkeypatch):
    put(tmp_path / "a", 1)
    shutil.copytree(tmp_path / "a", copy := tmp_path / "b", copy_function=shutil.copyfile)
    for name in NAMES:
        os.utime(copy / name, (1, 1))
    assert put(copy, 1)[:2] == ({}, [])
    with monkeypatch.context() as patch:
        patch.setattr(state, "file_digest", lambda path: pytest.fail(f"read {path}"))
        assert put(copy, 1)[:2] == ({}, [])
    (copy / "lecture.mp4").chmod(0o444)
    assert put(copy, 2).moves == []
    assert snapshot(copy) == contents(2)


def test_folders_and_links_in_the_way_are_moved_whole(tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere.srt"
    (out / "lecture.mp4").mkdir(parents=True)
    (out / "lecture.mp4" / "take").write_bytes(b"take")
    (out / "scenes").write_bytes(b"list")
    elsewhere.write_bytes(b"linked")
    (out / "lecture.srt").symlink_to(elsewhere)
    (out / "lecture.yours-1.srt").symlink_to("nowhere")
    put(out, 1)
    kept = {"lecture.yours-1.mp4/take": b"take", "scenes.yours-1": b"list", "lecture.yours-2.srt": b"linked"}
    assert snapshot(out) == contents(1) | kept
    assert (out / "lecture.yours-1.srt").readlink() == Path("nowhere")
    assert (out / "lecture.yours-2.srt").readlink() == elsewhere


@pytest.mark.parametrize(
    "damage",
    [b"", b"[1]", b"7", b"null", b'"format"', b"\xff\xfe", b"[" * 100_000, b'{"format": 2}', b'{"format": 9}',
     b'{"lecture.mp4": 1}', b'{"lecture.mp4": {"stamp": null}}', b'{"lecture.mp4": {"stamp": [{}]}}'],
    ids=lambda damage: repr(damage[:20]),
)  # fmt: skip
def test_a_damaged_state_claims_nothing(tmp_path, damage):
    put(tmp_path, 1)
    (tmp_path / "lecture.mp4").write_bytes(b"mine")
    (tmp_path / state.STATE).write_bytes(damage)
    put(tmp_path, 1)
    assert snapshot(tmp_path) == contents(1) | {"lecture.yours-1.mp4": b"mine"}
    assert put(tmp_path, 2).moves == []


def test_a_state_with_any_value_replaced_loses_nothing(tmp_path):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from places(node[key])

    chance = random.Random(0)
    for trial in range(150):
        put(out := tmp_path / str(trial), 1)
        stored = json.loads((out / state.STATE).read_bytes())
        node, key = chance.choice(list(places(stored)))
        node[key] = chance.choice([None, -1, 10**30, 0.5, "", "..", [], [[]], {}, {"a": 1}, True])
        (out / state.STATE).write_text(json.dumps(stored), encoding="utf-8")
        (out / "lecture.srt").write_bytes(b"mine")
        put_only_the_scene(out, 2)
        put(out, 3)
        assert contents(3).items() <= snapshot(out).items()
        assert b"mine" in snapshot(out).values()


def test_a_state_cannot_name_a_file_outside_its_folder(tmp_path):
    put(out := tmp_path / "out", 1)
    shutil.copy(out / "lecture.mp4", outside := tmp_path / "mine.mp4")
    stored = json.loads((out / state.STATE).read_bytes())
    for name in ("../mine.mp4", "scenes/../../mine.mp4", str(outside)):
        stored["files"][name] = stored["files"]["lecture.mp4"]
    (out / state.STATE).write_text(json.dumps(stored), encoding="utf-8")
    assert put(out, 2, is_outdated=lambda *_: True).moves == []
    assert outside.exists()


def test_outdated_files_replace_only_their_unchanged_forerunners(tmp_path):
    put(tmp_path, 1)
    put_only_the_scene(tmp_path, 2)
    (tmp_path / "outdated" / "lecture.srt").write_bytes(b"mine")
    put(tmp_path, 3)
    put_only_the_scene(tmp_path, 4)
    old = {f"outdated/{name}": content for name, content in contents(3, NAMES[1:]).items()}
    assert snapshot(tmp_path) == contents(4, NAMES[:1]) | old | {"outdated/lecture.yours-1.srt": b"mine"}


def at_rename(number, accident):
    """A stand-in for Path.replace."""
    calls, rename = count(), Path.replace
    return lambda source, target: accident() if next(calls) == number else rename(source, target)


@pytest.mark.parametrize("action", [put, put_only_the_scene])
@pytest.mark.parametrize("error", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_whichever_rename_fails_all_or_nothing_changes(tmp_path, monkeypatch, action, error):
    def fail():
        raise error

    for number in count():
        put(out := tmp_path / str(number), 1)
        (out / "lecture.srt").write_bytes(b"mine")
        before = snapshot(out), set(out.rglob("*"))
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", at_rename(number, fail))
            try:
                action(out, 2)
                break
            except (BuildError, OSError, KeyboardInterrupt):
                if (out / NAMES[0]).read_bytes().endswith(b"2"):  # only the last save of the state was left
                    break
        assert (snapshot(out), set(out.rglob("*"))) == before
        assert [move.source for move in put(out, 3).moves] == ["lecture.srt"]
    assert number >= 5
    assert put(out, 3).moves == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_crash_at_any_rename_mixes_no_versions_and_is_repaired(tmp_path):
    for number in range(8):
        put(out := tmp_path / str(number), 1)
        (out / "lecture.srt").write_bytes(b"mine")
        if (child := os.fork()) == 0:
            try:
                Path.replace = at_rename(number, lambda: os._exit(9))
                put(out, 2)
            finally:
                os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
        assert len({content[-1:] for content in snapshot(out).values()} & {b"1", b"2"}) <= 1
        put(out, 3)
        assert sorted(filter(None, snapshot(out).values())) == sorted([b"mine", *contents(3).values()])
        assert not list(out.rglob(".lecturereel-partial-*"))


def test_runs_at_once_do_not_take_each_others_files_for_the_users(tmp_path):
    (tmp_path / "lecture.mp4").write_bytes(b"mine")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda version: put(tmp_path, version), range(8)))
    assert snapshot(tmp_path) in [contents(n) | {"lecture.yours-1.mp4": b"mine"} for n in range(8)]
