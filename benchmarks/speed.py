"""Rendering speed against stock Manim and ManimGX, and what it costs in quality and memory.

    python -m benchmarks.speed [ROW...] [--scenes ID...] [--gx PYTHON] [--keep DIR]

Everything is at 1080p60, cold, and timed as a whole process. Only ratios from one run mean anything.

typical   the baseline on stock Manim, and on ManimGX if --gx is given, against its kit version
scenes    each scene under `manim -qh --disable_caching` against `lecturereel`
floor     the CPU time of the lecture against that of only encoding its distinct frames
memory    the peak memory of the kit version, and of ten of it in one scene
quality   PSNR, size and keyframes of the videos that `typical` and `scenes` made; needs no quiet machine
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.processes import ROOT, Run, program, timed
from tests.lecture import LECTURE

TYPICAL = ROOT / "benchmarks" / "typical"
ROWS = ("typical", "scenes", "floor", "memory", "quality")


def say(line: str) -> None:
    print(line, flush=True)


def stock(file: Path, video: Path, *scene: str) -> Run:
    with tempfile.TemporaryDirectory() as media:
        run = timed(
            program("manim"), "-qh", "--disable_caching", "--silent", "--media_dir", media, file, *scene
        )
        (made,) = Path(media).glob("videos/*/1080p60/*.mp4")
        shutil.move(made, video)
    return run


def ours(scenes: list[str], video: Path | None = None) -> Run:
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory() as cache:
        options = ["--quality", "1080p60", "--voice", "none", "--out", out, "--cache", cache]
        run = timed(program("lecturereel"), *scenes, *options)
        if video:
            shutil.move(Path(out) / "scenes" / f"{scenes[0]}.mp4", video)
    return run


def with_kit(video: Path, times: int = 1) -> Run:
    return timed(sys.executable, "-m", "benchmarks.typical.render", video, str(times))


def manimgx(python: Path, baseline: Path) -> Run:
    """ManimGX with the software Vulkan driver that it ships, which is far faster than Debian's."""
    (driver,) = python.parent.parent.glob("lib/*/site-packages/manimgx/lavapipe/libvulkan_lvp.so")
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder) / "driver.json"
        description = {
            "file_format_version": "1.0.0",
            "ICD": {"library_path": str(driver), "api_version": "1.3.0"},
        }
        manifest.write_text(json.dumps(description), encoding="utf-8")
        return timed(
            python.with_name("manimgx"),
            *("render", shutil.copy(baseline, folder), "Lecture", "-r", "1920x1080", "--fps", "60"),
            environment={"GX": "1", "VK_ICD_FILENAMES": str(manifest)},
        )


def typical_row(options: argparse.Namespace, folder: Path) -> None:
    # Ours is short enough for noise to matter, so it runs before, between and after the others.
    video = folder / "typical.ours.mp4"
    runs = [with_kit(video)]
    others = {
        "the baseline on Manim (target 10x)": stock(options.baseline, folder / "baseline.mp4", "Lecture")
    }
    runs.append(with_kit(video))
    if options.gx:
        others["the baseline on ManimGX (target 8x)"] = manimgx(options.gx, options.baseline)
    others["the kit version on Manim"] = stock(
        TYPICAL / "with_kit.py", folder / "typical.stock.mp4", "Lecture"
    )
    runs.append(with_kit(video))
    median = statistics.median_low(runs)
    say(f"typical: ours {median}, the median of {', '.join(f'{run.wall:.2f}' for run in runs)}")
    for name, run in others.items():
        say(f"typical: {run.wall / median.wall:.1f}x {name}: {run}")


def scenes_row(options: argparse.Namespace, folder: Path) -> None:
    walls = []
    for scene in options.scenes or LECTURE:
        slow = stock(ROOT / "scenes" / scene / "scene.py", folder / f"{scene}.stock.mp4")
        fast = ours([scene], folder / f"{scene}.ours.mp4")
        walls.append((slow.wall, fast.wall))
        say(f"scenes: {scene}: {slow.wall / fast.wall:.1f}x; Manim {slow}; ours {fast}")
    overall = sum(slow for slow, _ in walls) / sum(fast for _, fast in walls)
    least = min(slow / fast for slow, fast in walls)
    say(f"scenes: {overall:.1f}x over {len(walls)} (target 5x); the least is {least:.1f}x (target 3x)")


def floor_row(options: argparse.Namespace, folder: Path) -> None:
    from benchmarks.raw_frames import encoding_floor

    run = ours(options.scenes)
    # On all cores, like the render: a busy neighbour makes a core's seconds dearer.
    with ProcessPoolExecutor() as pool:
        floors = list(pool.map(encoding_floor, options.scenes or LECTURE))
    frames, cpu = sum(floor.frames for floor in floors), sum(floor.cpu for floor in floors)
    say(
        f"floor: {run.cpu / cpu:.2f}x (target at most 2.5x); ours {run}; "
        f"encoding its {frames} distinct frames takes {cpu:.1f} CPU s"
    )


def memory_row(options: argparse.Namespace, folder: Path) -> None:
    short, long = (with_kit(folder / "memory.mp4", times).megabytes for times in (1, 10))
    say(f"memory: {short:.0f} MB for 20 s, {long:.0f} MB for 200 s (target under 1000, and flat)")


def quality_row(options: argparse.Namespace, folder: Path) -> None:
    from benchmarks.raw_frames import fidelity, longest_keyframe_gap

    pairs = {
        name: [folder / f"{name}.{side}.mp4" for side in ("ours", "stock")]
        for name in ("typical", *(options.scenes or LECTURE))
        if (folder / f"{name}.ours.mp4").exists()
    }
    if not pairs:
        sys.exit("quality: no videos. Run `typical` or `scenes` with it, or earlier with the same --keep.")
    with ProcessPoolExecutor() as pool:
        scores = {name: pool.submit(fidelity, name, *videos) for name, videos in pairs.items()}
        for name, videos in pairs.items():
            psnr, stock_psnr = scores[name].result()
            size, stock_size = (video.stat().st_size for video in videos)
            say(
                f"quality: {name}: PSNR {psnr}, Manim's {stock_psnr}; "
                f"{size / 1e6:.2f} MB, {size / stock_size:.2f}x Manim's (target at most 1.5x); "
                f"keyframes at most {longest_keyframe_gap(videos[0]):.1f} s apart"
            )
    if "typical" in pairs:
        ratio = pairs["typical"][0].stat().st_size / (folder / "baseline.mp4").stat().st_size
        say(f"quality: typical: {ratio:.2f}x the size of the baseline's video")


def main() -> None:
    def absolute(path: str) -> Path:
        return Path(path).absolute()  # not resolved: a virtual environment's python is a link

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all")
    parser.add_argument("--scenes", nargs="+", choices=LECTURE, default=[], metavar="ID", help="default: all")
    parser.add_argument(
        "--baseline", type=absolute, default=TYPICAL / "usual.py", help="another baseline file"
    )
    parser.add_argument("--gx", type=absolute, metavar="PYTHON", help="an interpreter with ManimGX 0.1.1")
    parser.add_argument("--keep", type=absolute, metavar="DIR", help="keep the videos here")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    say(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}")
    rows = dict(zip(ROWS, (typical_row, scenes_row, floor_row, memory_row, quality_row), strict=True))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in filter((options.rows or ROWS).__contains__, ROWS):
            rows[name](options, folder)


if __name__ == "__main__":
    main()
