"""Runs the command line as a user does, and reads what it wrote."""

import hashlib
import json
import os
import subprocess
import sys
import time

import av

DRAFT = ("--quality", "draft", "--voice", "none", "--cache", "cache", "--out", "out")


def command(*arguments):
    return [sys.executable, "-P", "-m", "lecturereel", *map(str, arguments)]


def run(folder, *arguments, status=0, env=None, **options):
    result = subprocess.run(
        command(*arguments),
        cwd=folder,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        **options,
    )
    assert result.returncode == status, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result


def manifest(out):
    return json.loads((out / "manifest.json").read_text(encoding="utf-8"))


def rebuilt(out):
    return [scene["id"] for scene in manifest(out)["scenes"] if scene["rebuilt"]]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def decoded(video):
    """A digest of each stream: its frames, its samples or its subtitles, with their times."""
    digests = {}
    with av.open(str(video)) as container:
        for packet in container.demux():
            digest = digests.setdefault(packet.stream.type, hashlib.md5())
            if packet.stream.type in ("video", "audio"):
                for frame in packet.decode():
                    digest.update(str(frame.pts).encode() + frame.to_ndarray().tobytes())
            else:
                digest.update(str(packet.pts).encode() + bytes(packet))
    return {kind: digest.hexdigest() for kind, digest in digests.items()}


def snapshot(folder):
    """The bytes of every file under a final name."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
