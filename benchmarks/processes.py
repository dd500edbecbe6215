"""Timing whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Run(NamedTuple):
    wall: float
    cpu: float
    """User and system seconds of the process and its children."""
    megabytes: float
    """The peak resident memory of the largest of them."""
    output: str

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.1f} CPU s, {self.megabytes:.0f} MB)"


def program(name: str) -> Path:
    """A command that is installed beside this interpreter."""
    return Path(sys.executable).with_name(name)


def timed(
    *command: str | Path, environment: Mapping[str, str] = {}, folder: Path | None = None, expect: int = 0
) -> Run:
    """Run a command in `folder`; by default an empty one, so that it finds no cache and no settings."""
    variables = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder or empty, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode("utf-8", "replace")
    if process.returncode != expect:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-3000:]}")
    rss_unit = 1 if sys.platform == "darwin" else 1024
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * rss_unit / 1e6, output)
