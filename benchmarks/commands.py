"""Times the command line as a lecturer uses it. Run: python -m benchmarks.commands [SECTION...]

Sections: incremental, watch, quick, exports, sizes, qualities, largest. Each prints a Markdown table.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.processes import ROOT, Run, program, timed

TOOL = program("lecturereel")
SILENT = ("--voice", "none")
Row = tuple[str, ...]


def tool(*arguments: str, status: int = 0) -> Run:
    return timed(TOOL, *arguments, "--cache", "cache", folder=Path.cwd(), expect=status)


def median(run: Callable[[], Run], times: int = 5) -> float:
    return statistics.median(run().wall for _ in range(times))


def ratio(name: str, ours: float, against: str, theirs: float) -> Row:
    return name, f"{ours:.2f} s", f"{against}: {theirs:.2f} s", f"{ours / theirs:.2f}"


def forget() -> None:
    shutil.rmtree("cache", ignore_errors=True)
    shutil.rmtree("out", ignore_errors=True)


def incremental() -> Iterator[Row]:
    yield "Run, 1080p30", "Time", "Against", "Ratio"
    silent = tool(*SILENT).wall
    forget()
    yield ratio("Cold, narrated", tool().wall, "cold, without a voice", silent)
    importing = median(lambda: timed(sys.executable, "-c", "import manim"), 9)
    yield ratio("Nothing changed", median(tool, 9), "`import manim`", importing)
    # Each rate is new to the cache, so both sides draw the scene and speak its changed sentences.
    rates = iter(f"--set=widening.learning_rate={0.5 + 0.01 * step}" for step in range(10))
    tool(next(rates))
    whole = median(lambda: tool(next(rates)), 3)
    alone = median(lambda: tool("widening", next(rates), "--out", "out/alone"), 3)
    yield ratio("One scene changed", whole, "that scene alone", alone)
    back = tool().wall
    scenes = json.loads(Path("out/en-1080p30/manifest.json").read_text(encoding="utf-8"))["scenes"]
    yield (
        "Back to earlier parameters",
        f"{back:.2f} s",
        f"{sum(s['rebuilt'] for s in scenes)} scenes drawn",
        "",
    )


def watch() -> Iterator[Row]:
    yield "From saving to a draft of `widening`", "Time", "Against", "Ratio"
    source = str(ROOT / "scenes" / "widening" / "scene.py")
    stock = timed(program("manim"), "-ql", "--disable_caching", "--silent", source).wall
    for name, voice in (("Without a voice", SILENT), ("Narrated", ())):
        words = [str(TOOL), "widening", "--quality", "draft", "--watch", "--cache", "cache", *voice]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            assert process.stderr is not None
            builds = (line for line in process.stderr if line.startswith(b"Watching"))
            next(builds)
            waits = []
            for rate in (0.6, 0.7, 0.8):
                start = time.perf_counter()
                Path("lecture.toml").write_text(f"widening.learning_rate = {rate}\n", encoding="utf-8")
                next(builds)
                waits.append(time.perf_counter() - start)
            process.terminate()
        Path("lecture.toml").unlink()
        yield ratio(name, statistics.median(waits), "`manim -ql`", stock)


def quick() -> Iterator[Row]:
    yield "Command", "Time"
    for words, status in (
        ("--help", 0),
        ("list", 0),
        ("values widening", 0),
        ("values epiplexity", 0),
        ("lines", 0),
        ("--set widening.steps=1000000000", 2),
    ):
        yield f"`{words}`", f"{median(lambda: tool(*words.split(), status=status)):.2f} s"  # noqa: B023
    for words in ("check widening", "check", "check --sheet sheet.png"):
        yield f"`{words}`", f"{tool(*words.split()).wall:.2f} s"


def cold_and_warm(commands: Sequence[str], each_cold: bool = True) -> Iterator[Row]:
    yield "Command", "First run", "Second run"
    for words in commands:
        if each_cold:
            forget()
        yield f"`{words}`", str(tool(*words.split())), str(tool(*words.split()))


def exports() -> Iterator[Row]:
    """In this order on one cache, so only the first clip and the first deck draw."""
    clips = [f"clip widening:training --format {kind}" for kind in ("mp4", "png", "gif", "webm")]
    decks = [f"slides --format {kind}" for kind in ("pptx", "html", "pdf")]
    update = "slides --update out/en-1080p30/lecture.pptx --set map_refresh.survival=0.7"
    yield from cold_and_warm([*clips, *decks, update], each_cold=False)


def qualities() -> Iterator[Row]:
    beat = [f"clip widening:training --quality {name}" for name in ("draft", "2160p60")]
    yield from cold_and_warm([*beat, "--voice none --quality draft"])


def largest() -> Iterator[Row]:
    yield from cold_and_warm(["--voice none --quality 2160p60"])


def sizes() -> Iterator[Row]:
    yield "Scene, draft", "Larger value", "Default", "Larger"
    names = json.dumps([f"station {number}" for number in range(12)])
    for scene, changes in (
        ("radio", [f"stations.names={names}", f"stations.shares={[100 / 12] * 12}"]),
        ("widening", ["widening.steps=3000"]),
        ("widening", ["widening.steps=100000"]),
        ("epiplexity", ["epiplexity.steps=80000"]),
        ("epiplexity", ["epiplexity.symbols=320"]),
        ("forecasters", ["forecasters.days=[180, 90, 30]"]),
        ("drift", ["drift.steps=1000"]),
        ("importance", ["importance.samples=10000"]),
        ("map_refresh", ["map_refresh.years=60"]),
        ("rounds", ["drift.rounds=30", "drift.steps=1000", "drift.samples=10000"]),
    ):
        forget()
        base = (scene, "--quality", "draft", *SILENT)
        shown = "12 stations" if scene == "radio" else ", ".join(f"`{change}`" for change in changes)
        yield (
            f"`{scene}`",
            shown,
            str(tool(*base)),
            str(tool(*base, *(f"--set={change}" for change in changes))),
        )


def main() -> None:
    every = (incremental, watch, quick, exports, sizes, qualities, largest)
    sections = {section.__name__: section for section in every}
    for name in sys.argv[1:] or sections:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for index, row in enumerate(sections[name]()):
                print(
                    f"| {' | '.join(row)} |" + ("" if index else "\n" + "|---" * len(row) + "|"), flush=True
                )
            os.chdir(ROOT)
        print()


if __name__ == "__main__":
    main()
