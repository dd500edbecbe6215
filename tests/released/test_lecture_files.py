"""Lecture files and recordings that a release wrote still work."""

import csv
import shutil
import tomllib
from pathlib import Path

import pytest

from lecturereel.lecture.renamed import successor
from lecturereel.script.script import leaves
from lecturereel.script.words import placeholders
from tests.lecture import CATALOG, LECTURE, built_in, stage
from tests.tool.running import manifest, run

STORED = Path(__file__).parent / "format-1"
RENAMED = CATALOG.contents.renamed


def listed(folder):
    with (folder / "lines.tsv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def released_keys(scene, lang="en"):
    script = tomllib.loads((STORED / "every-key.toml").read_text(encoding="utf-8"))["script"]
    return dict(leaves(script[lang].get(scene, {}), ""))


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_file_that_rewords_every_key_opens_and_is_told_what_has_no_place(tmp_path, lang):
    told = run(
        tmp_path, "lines", "--params", STORED / "every-key.toml", "--lang", lang, "--out", "lines"
    ).stderr
    assert sum(row["text"].startswith("x") for row in listed(tmp_path / "lines")) > 150
    for scene in LECTURE:
        notice = "".join(line for line in told.splitlines() if f"script.{lang}.{scene}:" in line)
        gone = [key for key in released_keys(scene, lang) if not successor(key, RENAMED.get(scene, {}))]
        assert [key for key in gone if key not in notice] == []


@pytest.mark.parametrize("scene", LECTURE)
def test_every_released_name_is_kept_or_renamed(scene):
    spec, old, renamed = built_in(scene), released_keys(scene), RENAMED.get(scene, {})
    template, values = spec.template("en"), stage(spec).script.values
    for key in old:
        entry = template
        for name in (successor(key, renamed) or "title").split("."):
            assert isinstance(entry, dict) and name in entry, key
            entry = entry[name]
        assert isinstance(entry, str) or "when" in entry, key
    used = placeholders(old.get("title", ""))
    assert {renamed.get(f"{{{name}}}", name).strip("{}") for name in used} <= {"", *values}
    for name in renamed:
        assert any(f"{key}.".startswith(f"{name}.") or name in text for key, text in old.items()), name


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_line_that_has_not_changed_keeps_its_recording(tmp_path, lang):
    run(tmp_path, "lines", "--lang", lang, "--out", "lines")
    names = (STORED / f"recording-names-{lang}.txt").read_text(encoding="utf-8").split()
    assert {row["file"] for row in listed(tmp_path / "lines")} & set(names)


def test_a_reworded_lecture_renders_with_its_recordings(tmp_path):
    shutil.copytree(STORED / "recordings", tmp_path / "recordings")
    shutil.copy(STORED / "lecture.toml", tmp_path)
    run(tmp_path, "--voice", "recordings", "--cache", "cache", "--out", "out")
    assert manifest(tmp_path / "out")["scenes"][0]["title"] == "Week 3: old data"
    run(tmp_path, "lines", "map_refresh", "--out", "lines")
    assert "After 6 years, only 12% of it is right." in [row["text"] for row in listed(tmp_path / "lines")]
