"""Lecture files and recordings that a release wrote still work."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.tool.running import manifest, run

STORED = Path(__file__).parent / "format-1"


def listed(folder):
    with (folder / "lines.tsv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_key_and_placeholder_can_still_be_reworded(tmp_path, lang):
    run(tmp_path, "lines", "--params", STORED / "every-key.toml", "--lang", lang, "--out", "lines")
    rows = listed(tmp_path / "lines")
    assert len(rows) >= 213
    assert [row for row in rows if not row["text"].startswith("x")] == []


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_recordings_of_the_default_lecture_keep_their_names(tmp_path, lang):
    run(tmp_path, "lines", "--lang", lang, "--out", "lines")
    names = (STORED / f"recording-names-{lang}.txt").read_text(encoding="utf-8").split()
    assert [row["file"] for row in listed(tmp_path / "lines")] == names


def test_a_reworded_lecture_renders_with_its_recordings(tmp_path):
    shutil.copytree(STORED / "recordings", tmp_path / "recordings")
    shutil.copy(STORED / "lecture.toml", tmp_path)
    run(tmp_path, "--voice", "recordings", "--cache", "cache", "--out", "out")
    assert manifest(tmp_path / "out")["scenes"][0]["title"] == "Week 3: old data"
    run(tmp_path, "lines", "map_refresh", "--out", "lines")
    assert "After 6 years, only 12% of it is right." in [row["text"] for row in listed(tmp_path / "lines")]
