"""Users' text on its way in: composed, within limits, and drawable."""

import unicodedata
from typing import Literal

import numpy as np
import pytest

from lecturereel.build.glyphs import require_glyphs, require_printable
from lecturereel.build.job import job_for
from lecturereel.commands.options import parse
from lecturereel.errors import InputError
from lecturereel.export.handout import can_typeset
from lecturereel.lecture.document import combined, read_assignments, read_file
from lecturereel.lecture.lecture import load_lecture
from lecturereel.plain_text import one_line
from lecturereel.script.script import settled
from lecturereel.script.words import fill
from lecturereel.tables import Table
from lecturereel.toml_input import read_toml
from tests.tool.running import run

LINE = "script.ko.map_refresh.never.multiply"


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def job(*options, scene="map_refresh", narrated=True):
    lecture = load_lecture(parse(["--lang", "ko", "--voice", "none", *map(str, options)]).options)
    return job_for(lecture, scene, narrated=narrated)


def test_keys_and_values_are_composed_but_paths_are_not(tmp_path):
    text = '[lecture]\nvoice = "녹음"\n[lexicon.ko]\n"분포" = "분포"\n[a]\nb = ["\\u1100\\u1161"]'
    (path := tmp_path / "a.toml").write_text(decomposed(text), encoding="utf-8")
    assert combined(read_file(path), read_assignments([decomposed("script.ko.x=한글 \\ 줄")])) == {
        "lecture": {"voice": decomposed("녹음")},
        "lexicon": {"ko": {"분포": "분포"}},
        "a": {"b": ["가"]},
        "script": {"ko": {"x": "한글 \\ 줄"}},
    }


def test_one_line():
    assert one_line(decomposed(" 가\t\u200b \x00나\uffff\n다\u00a0")) == "가 나 다"


@pytest.mark.parametrize(
    "text",
    [
        "a." * 30_000 + "a = 1",
        "[" + '"a.b" . ' * 3000 + "a]",
        "x = {" + "'a'." * 3000 + "a = 1}",
        "x = " + "[" * 5000 + "]" * 5000,
        "x = " + "{a=" * 40 + "1" + "}" * 40,
        "x = " + "9" * 5000,
        "x = 0x" + "f" * 5000,
        'x = "' + "a" * 10_001 + '"',
        "a" * 10_001 + " = 1",
    ],
    ids=lambda text: text[:12],
)
def test_a_limit_is_stated_for_files_and_for_set(tmp_path, text):
    (path := tmp_path / "en.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"en\.toml: .*the limit is"):
        read_toml(path)
    with pytest.raises(InputError, match=r"--set: .*the limit is"):
        read_assignments([f"a = 1\n{text}"])


def test_dots_in_text_and_comments_are_not_depth(tmp_path):
    dots = "a." * 100
    (path := tmp_path / "a.toml").write_text(f"# {dots}\nx = '''\n{dots}'''\ny = \"\\\"{dots}\"", "utf-8")
    assert read_toml(path) == {"x": dots, "y": f'"{dots}'}


def test_a_huge_script_is_refused(tmp_path):
    (path := tmp_path / "en.toml").write_bytes(b"#" * 1_000_001)
    with pytest.raises(InputError, match="1,000,000 bytes"):
        read_toml(path)


def test_choices_are_read_in_any_case():
    sets = ['lecture.lang=" KO "', "lecture.quality=1080P60", "lecture.voice=None", "lexicon.KO.a=b"]
    arguments = parse(["--theme", "Light ", *(f"--set={each}" for each in [*sets, "lexicon.ko.c=d"])])
    lecture = load_lecture(arguments.options)
    assert (lecture.lang, lecture.quality.name, lecture.theme.name) == ("ko", "1080p60", "light")
    assert lecture.voice is None
    assert lecture.lexicons["ko"].items() >= {("a", "b"), ("c", "d")}
    assert parse(["slides", "--format", "ＰDF"]).extras["format"] == "pdf"


def test_so_are_an_own_scenes_choices():
    class Own(Table):
        sides: list[Literal["Heads", "Tails"]] | None = None
        name: str = ""

    assert dict(Own(sides=["heads", " TAILS"], name="heads")) == {
        "sides": ["Heads", "Tails"],
        "name": "heads",
    }


@pytest.mark.parametrize(("value", "shown"), [(3, "3"), (np.int64(-2), "−2"), (np.str_("a"), "a")])
def test_words_may_give_whole_numbers(value, shown):
    assert fill("{x}", {"x": value}, "en", "key") == shown


@pytest.mark.parametrize(
    ("value", "cause"),
    [(0.5, "float 0.5.*round"), (np.float32(1), "float"), (None, "None"), (np.True_, "when"), ([1], "list")],
)
def test_a_word_that_is_not_text_is_named_for_what_it_is(value, cause):
    with pytest.raises(InputError, match=f"key: .*{cause}"):
        fill("{x}", {"x": value}, "en", "key")


def test_numpy_and_whole_numbers_choose_their_own_case():
    entry = {"when": "x", "true": "yes", "false": "no", "1": "one", "other": "many"}
    values = [np.True_, np.False_, 1, np.int8(1), 2, None]
    assert [settled(entry, {"x": x}, "key") for x in values] == ["yes", "no", "one", "one", "many", "many"]
    with pytest.raises(InputError, match=r"float 1\.0"):
        settled(entry, {"x": 1.0}, "key")


def test_a_line_needs_glyphs_only_where_our_fonts_draw_it():
    reworded = ("--set", f"{LINE}=분포(分布)입니다.")
    require_glyphs(job(*reworded, "--captions", "track"))
    require_glyphs(job(*reworded, narrated=False))
    require_glyphs(job("--set", decomposed(f"{LINE}=분포입니다.")))
    require_printable([job("--set", f"{LINE}=p ∝ q", narrated=False)], can_typeset)
    with pytest.raises(InputError, match=f"{LINE}: the font cannot draw 分 布"):
        require_glyphs(job(*reworded))


def test_the_handout_refuses_before_it_draws(tmp_path):
    options = ("--format", "pdf", "--lang", "ko", "--cache", "cache", "--set", f"{LINE}=분포(分布) 🙂")
    result = run(tmp_path, "slides", "map_refresh", *options, status=2)
    assert f"{LINE}: the font cannot draw 分 布 🙂" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_parameter_is_named_rather_than_the_line_that_shows_it():
    with pytest.raises(InputError, match=r"stations\.names: the font cannot draw 詩"):
        require_glyphs(job("--set", 'stations.names=["詩", "b", "c", "d", "e"]', scene="radio"))


def test_an_own_scenes_script_needs_glyphs_too(tmp_path):
    run(tmp_path, "new", "coin")
    script = tmp_path / "coin" / "ko.toml"
    script.write_text(script.read_text("utf-8").replace('title = "', 'title = "銅', 1), "utf-8")
    with pytest.raises(InputError, match=r"script\.ko\.coin\.title: the font cannot draw 銅"):
        require_glyphs(job("--with", "coin", scene="coin", narrated=False))
