"""Lecture files and options: what is accepted, and how the rest is refused."""

import json
import subprocess
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest

from lecturereel import __version__
from tests.lecture import LECTURE, built_in
from tests.tool.running import DRAFT

THREE = ["--set", 'stations.names=["a", "b", "c"]']


def shares(cli, typed):
    status, out, err = cli("values", "radio", *THREE, "--set", f"stations.shares={typed}")
    assert status == 0, err
    return json.loads(out)["captured_shares"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("[0.2, 0.3, 0.5]", [0.2, 0.3, 0.5]),
        ("[20, 30, 50]", [0.2, 0.3, 0.5]),
        ("[0.33, 0.33, 0.33]", [1 / 3] * 3),
        ("[33.3, 33.3, 33.3]", [1 / 3] * 3),
        ("[1, 0, 0]", [1, 0, 0]),
        ("[0.1, 0.2, 0.7000000000000001]", [0.1, 0.2, 0.7]),
    ],
)
def test_shares_sum_to_one_or_a_hundred_up_to_rounding(cli, typed, expected):
    assert shares(cli, typed) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("[stations]\nshares = [0.1, 0.2, 0.2, 0.3, 0.1]", ["stations.shares", "0.9"]),
        ("[stations]\nshares = [10, 20, 25, 35, 15]", ["stations.shares", "105"]),
        ("[stations]\nshares = [0, 0, 0, 0, 0]", ["stations.shares", "sum to 0"]),
        ("[stations]\nshares = [-0.1, 0.4, 0.25, 0.35, 0.1]", ["stations.shares, entry 1", "at least 0"]),
        ("[stations]\nshares = [nan, 0.2, 0.25, 0.35, 0.1]", ["stations.shares", "finite"]),
        ("[stations]\nshares = [0.5, 0.5]", ["stations.names has 5", "stations.shares has 2"]),
        ('[stations]\nnames = ["a", "b"]\nshares = [0.5, 0.5]', ["widening.logits"]),
        ('[stations]\nnames = ["a", "a", "b", "c", "d"]', ["'a' twice"]),
        ('[stations]\nnames = ["a", "😀", "b", "c", "d"]', ["stations.names", "cannot draw 😀"]),
        (f"[stations]\nnames = {list('abcdefghijklm')}", ["stations.names", "at most 12"]),
        ("[widening]\nsteps = 1_000_000_000", ["widening.steps", "at most"]),
        ("[widening]\nsteps = 2.5", ["widening.steps", "whole number"]),
        ("[widening]\nsteps = true", ["widening.steps", "number"]),
        ('[widening]\nsteps = "300"', ["widening.steps", "without quotes"]),
        ("[widening]\nlearning_rate = inf", ["widening.learning_rate", "finite"]),
        ("[widening]\nlearning-rate = 1", ["widening.learning-rate", "'learning_rate'"]),
        ("[Widening]\nsteps = 1", ["Widening", "'widening'"]),
        ("[[widening]]\nsteps = 1", ["widening", "must be a table"]),
        ("[geodesics]\nstart = [0.5, 0.5, 0]", ["geodesics.start", "θ"]),
        ("[geodesics]\nstart = [0.5, 0.5]", ["geodesics.start", "3 entries"]),
        ('lang = "ko"', ["lang", "[lecture]"]),
        ("[widening]\nsurvival = 0.5", ["widening.survival", "[map_refresh]"]),
        ('[lecture]\nlang = "fr"', ["lecture.lang", "'en' or 'ko'"]),
        ('[lecture]\nscenes = ["radoi"]', ["lecture.scenes", "'radio'"]),
        ('[lecture]\nscenes = ["radio", "radio"]', ["lecture.scenes", "twice"]),
        ('[lecture]\nvoice_command = "touch x"', ["lecture.voice_command", "unknown key"]),
        ("format = 2", ["format", "upgrade"]),
        ("[widening]\nlearning_rate = 0,5", ["line 2", "with a point"]),
        ("[widening]\nlearning_rate = .5", ["line 2", "digit on each side"]),
        ("[widening]\nlogits = [3, −1, 0, 0, 0]", ["line 2", "hyphen"]),
        ("[map_refresh]\nsurvival = 80%", ["line 2", "% sign"]),
        ("[lecture]\nlang = “ko”", ["line 2", "straight quotes"]),
        ("[lecture]\nlang = ko", ["line 2", "in quotes"]),
        ("[widening]\nsteps = 1\n[widening]", ["line 3", "once"]),
        ('[script.widening]\ntitle = "x"', ["script.widening", "[script.en]"]),
        ('[script.ko.widening]\ntitel = "x"', ["script.ko.widening.titel", "'title'"]),
        ('[script.en.widening]\ntitle = "{nonsense}"', ["script.en.widening.title", "{nonsense}"]),
        ("[lexicon.en]\nKL = 3", ["lexicon.en.KL"]),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(cli, tmp_path, text, mentions):
    (tmp_path / "lecture.toml").write_text(text, encoding="utf-8")
    status, _, err = cli("widening", *DRAFT)
    assert status == 2
    assert all(mention in err for mention in mentions), err
    assert [path.name for path in tmp_path.iterdir()] == ["lecture.toml"]


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        (["radoi"], "'radio'"),
        (["chek"], "'check'"),
        (["week3.toml"], "--params week3.toml"),
        (["--params", "absent.toml"], "no such lecture file"),
        (["--params", "."], "cannot be read"),
        (["--set", "widening.steps"], "TABLE.KEY=VALUE"),
        (["--set", "stations.names=[a, b]"], "Quote the whole argument"),
        (["--jobs", "0"], "--jobs"),
        (["--quality", "4k"], "2160p60"),
        (["--out", __file__], "not a folder"),
        (["radio", "--voice", "none", "--cache", __file__], "not a folder"),
        (["values"], "SCENE"),
        (["check", "--sheet", "sheet.txt"], ".png"),
        (["--with", "."], "not a scene folder"),
        (["new", "My Scene"], "small letters"),
        (["new", "radio"], "taken"),
    ],
)
def test_a_wrong_command_line_exits_with_2(cli, tmp_path, arguments, mention):
    status, _, err = cli(*arguments)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert mention in err


def test_a_file_as_windows_and_macos_save_it_reads_like_a_clean_one(cli, tmp_path):
    text = '[stations]\nnames = ["뉴스", "시"]\nshares = [30, 70]\n'
    results = []
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), unicodedata.normalize("NFD", text)):
        (tmp_path / "lecture.toml").write_bytes(saved.encode())
        results.append(cli("list", "radio", "--lang", "ko"))
    assert results[0] == results[1] == results[2]
    assert "뉴스" in results[0][1] or "시" in results[0][1]
    for encoding in ("cp949", "utf-16"):
        (tmp_path / "lecture.toml").write_bytes(text.encode(encoding))
        status, _, err = cli("list")
        assert status == 2
        assert "UTF-8" in err


def test_set_wins_over_the_file_and_options_win_over_both(cli, tmp_path):
    (tmp_path / "lecture.toml").write_text("[widening]\nsteps = 5\n", encoding="utf-8")
    assert len(json.loads(cli("values", "widening")[1])["kl"]) == 6
    assert len(json.loads(cli("--set", "widening.steps=7", "values", "widening")[1])["kl"]) == 8
    korean = cli("list", "--lang", "ko")
    assert korean == cli("list", "--set", "lecture.lang=ko") != cli("list")
    assert korean == cli("--out", "list", "list", "--set", "lecture.lang=en", "--lang", "ko")


def test_init_writes_the_defaults_and_never_overwrites(cli, tmp_path):
    defaults = {scene: cli("values", scene) for scene in LECTURE}
    assert cli("init")[0] == 0
    assert {scene: cli("values", scene) for scene in LECTURE} == defaults
    written = tomllib.loads((tmp_path / "lecture.toml").read_text(encoding="utf-8"))
    keys = {key for scene in LECTURE for key in built_in(scene).reads if not key.startswith("outline.")}
    assert keys <= {f"{table}.{key}" for table in written.keys() - {"format"} for key in written[table]}
    (tmp_path / "lecture.toml").write_text("# mine", encoding="utf-8")
    assert cli("init")[0] == 2
    assert (tmp_path / "lecture.toml").read_text(encoding="utf-8") == "# mine"


def test_a_stored_lecture_file_of_format_1_opens_whole(cli):
    stored = Path(__file__).parents[1] / "released/format-1/defaults.toml"
    status, out, err = cli("values", "map_refresh", "--params", stored)
    assert status == 0, err
    assert json.loads(out)["never_refreshed"] == pytest.approx(0.8**6)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_what_list_prints_can_be_pasted_into_the_lecture_file(cli, tmp_path, lang):
    listing = cli("list", *LECTURE, "--lang", lang)[1]
    pasted = [line for line in listing.splitlines() if line.startswith("[") or ' = "' in line]
    (tmp_path / "lecture.toml").write_text("\n".join(pasted), encoding="utf-8")
    assert cli("list", *LECTURE, "--lang", lang) == (0, listing, "")


def test_values_are_strict_json(cli):
    def refuse(constant):
        raise AssertionError(constant)

    printed = {scene: json.loads(cli("values", scene)[1], parse_constant=refuse) for scene in LECTURE}
    assert printed["forecasters"]["scores"][0] == "-inf"


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], ["numpy", "pydantic"]),
        (["list"], ["manim", "scipy"]),
        (["values", "rounds"], ["manim", "av"]),
    ],
)
def test_quick_commands_import_nothing_heavy(tmp_path, arguments, heavy):
    words = [sys.executable, "-X", "importtime", "-m", "lecturereel", *arguments]
    result = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & set(heavy)


def test_help_has_examples_and_version_is_printed(cli):
    assert cli("--version")[:2] == (0, f"lecturereel {__version__}\n")
    assert "lecturereel --lang ko" in cli("--help")[1]
    assert "--update" in cli("slides", "--help")[1]
