"""Follows docs/own-scene.md to the letter."""

import re
import shlex

from pptx import Presentation

from tests.lecture import ROOT
from tests.tool.running import edit, manifest, run

STEP = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)


def test_the_tutorial_builds_a_scene(tmp_path):
    for lead, language, block in STEP.findall((ROOT / "docs" / "own-scene.md").read_text(encoding="utf-8")):
        if language == "sh":
            for line in block.splitlines():
                run(tmp_path, *shlex.split(line)[1:], "--cache", "cache")
            continue
        name, *after = re.findall(r"`([^`]+)`", lead)
        if after:
            edit(tmp_path / name, f"{after[0]}\n", f"{after[0]}\n{block}")
        else:
            with (tmp_path / name).open("a", encoding="utf-8") as file:
                file.write(f"\n{block}")
    out = tmp_path / "out" / "en-draft"
    opening, coin = manifest(out)["scenes"]
    assert opening["id"] == "opening"
    assert coin["beats"][-1]["caption"] == "Ten flips give 9.0 heads on average. So bet on heads."
    assert len(Presentation(out / "lecture.pptx").slides) == 3
    assert (out / "clips" / "coin-flips.png").is_file()
    assert (tmp_path / "coin.png").is_file()
