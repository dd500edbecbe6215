import random

import pytest

from lecturereel.errors import InputError
from lecturereel.lecture.renamed import migrated
from lecturereel.script.marks import cue_names, time_of_word, unmarked
from lecturereel.script.script import Script, reworded
from lecturereel.script.timeline import Cue, Delivery

LINE = "Of {name}, {@first}one falls, {{@no}} and {@second}{n:step/steps} follow."


def beat(line, name="two words"):
    return Script("s", "en", {"title": "", "b": {"title": "", "l": line}}, {"name": name, "n": "3"}).beats[
        "b"
    ]


def test_a_cue_points_at_its_word_and_never_shows():
    script = beat(LINE, "a {@typed} name")
    assert script.lines["l"] == "Of a {@typed} name, one falls, {@no} and 3 steps follow."
    words = script.lines["l"].split()
    assert {name: words[index] for name, index in script.cues["l"].items()} == {"first": "one", "second": "3"}


def test_any_rewording_gets_the_cues_in_order_and_keeps_its_words():
    rng = random.Random(0)
    for _ in range(200):
        text = " ".join(
            rng.choices(["a", "longer", "{name}", "{n:big step/big steps}", "{{"], k=rng.randint(1, 9))
        )
        line = reworded(LINE, text, "where")
        assert (unmarked(line), cue_names(line)) == (text, ["first", "second"])


def test_a_rewording_may_place_a_cue_but_not_invent_one():
    assert beat(reworded(LINE, "One two three {@first}four", "where")).cues["l"]["first"] == 3
    with pytest.raises(InputError, match="Did you mean 'first'"):
        reworded(LINE, "{@frist}One", "where")


def test_a_word_is_timed_within_its_caption():
    delivery = Delivery(5, (Cue("aa bb", 0, 2), Cue("cc dd ee", 2, 5)))
    assert [time_of_word(delivery, index, "en") for index in range(6)] == pytest.approx([0, 1, 2, 3, 4, 5])


def test_old_rewordings_move_to_their_successors():
    renamed = {"old": "new", "old.gone": "", "{x}": "{y}", "{z}": ""}
    change = {
        "old": {"a": "{x} {x:u/v}", "gone": {"true": "1"}, "b": "old"},
        "new": {"b": "new"},
        "title": "{z}",
    }
    result, lost = migrated(change, renamed)
    assert result == {"new": {"a": "{y} {y:u/v}", "b": "new"}}
    assert sorted(lost) == ["old.b", "old.gone.true", "title"]
