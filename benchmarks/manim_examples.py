"""Renders the examples in Manim's own docstrings as plain files, and compares every frame with stock Manim's.

python -m benchmarks.manim_examples [--seconds N]
"""

import random
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturereel.quality import Quality
from lecturereel.running.workers import CONTEXT
from tests.render.manim_examples import examples, our_digests, stock_digests

QUALITY = Quality("small", 320, 180, 5)


def verdict(example: str) -> str:
    name = example.partition(":")[2]
    with TemporaryDirectory() as folder:
        (file := Path(folder, "example.py")).write_text(examples()[example], encoding="utf-8")
        try:
            expected = stock_digests(file, name, QUALITY)
        except Exception as error:
            return f"stock Manim fails: {error!r:.100}"
        try:
            digests, timeline = our_digests(file, name, QUALITY)
        except Exception as error:
            return f"fails: {error!r:.200}"
        if digests == expected and timeline.duration == len(expected) / QUALITY.fps:
            return "same"
        return "differs" if stock_digests(file, name, QUALITY) == expected else "stock Manim varies"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seconds", type=float, default=float("inf"), help="start no example after this long"
    )
    deadline = time.monotonic() + parser.parse_args().seconds
    counts: Counter[str] = Counter()
    with CONTEXT.Pool(1, maxtasksperchild=1) as pool:  # an example may change Manim's defaults
        for example in random.Random(0).sample(list(examples()), len(examples())):
            if time.monotonic() > deadline:
                break
            if (result := pool.apply(verdict, (example,))) != "same":
                print(f"{example}: {result}", flush=True)
            counts[result.partition(":")[0]] += 1
    print(f"{counts.total()} of {len(examples())} examples: {dict(counts)}")
    return int(bool(counts["differs"] or counts["fails"]))


if __name__ == "__main__":
    sys.exit(main())
