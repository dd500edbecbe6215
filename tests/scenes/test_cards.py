"""The opening, the part titles and the recaps."""

import re

import numpy as np
import pytest

from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.shapes import bounds
from lecturereel.script.script import LANGUAGES
from scenes.recap_stale.emblems import EMBLEMS as STALE_EMBLEMS
from scenes.recap_widening.emblems import EMBLEMS as WIDENING_EMBLEMS
from scenes.shared.cards import ABOVE_MOTTO, tile_boxes
from scenes.shared.parts import PARTS
from tests.lecture import DARK, LECTURE, built_in, stage
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    film,
    lines_of,
    values_of,
)

CARDS = ("opening", "part_widening", "recap_widening", "part_stale", "recap_stale")
EMBLEMS = WIDENING_EMBLEMS | STALE_EMBLEMS


def between(before=(), after=()):
    return {"outline": {"before": list(before), "after": list(after)}}


OUTLINES = [
    {},
    between(),
    between(["radio", "drift"]),
    between(after=["rounds", "radio"]),
    between(["widening", "geodesics", "or_and", "my_own"], ["drift"]),
]


def test_every_teaching_scene_has_a_part_and_an_emblem():
    taught = [scene for scene in LECTURE if scene not in CARDS]
    assert [*PARTS["widening"], *PARTS["stale"]] == taught == list(EMBLEMS)


@pytest.mark.parametrize("card", CARDS)
def test_cards_read_no_parameters_and_reach_every_branch(card):
    assert list(built_in(card).tables) == ["outline"]
    assert_every_branch_is_reached(card, OUTLINES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_opening_gives_the_title_and_no_card_but_a_part_title_says_a_number(lang):
    assert (
        stage(built_in("opening"), lang=lang).script.beats["welcome"].title
        == built_in("opening").contents.words(lang)["title"]
    )
    for card in ("opening", "recap_widening", "recap_stale"):
        assert not re.search(r"\d", " ".join(lines_of(card, lang=lang).values()))


@pytest.mark.parametrize(
    ("after", "parts"),
    [
        (LECTURE[1:], ["widening", "stale"]),
        (["part_stale", "drift", "radio", "rounds"], ["stale", "widening"]),
        (["map_refresh", "recap_widening"], ["stale"]),
        (["my_own"], []),
    ],
)
def test_the_opening_asks_about_the_parts_that_follow_in_their_order(after, parts):
    lines = lines_of("opening", between(after=after))
    asked = [lines[line] for line in ("questions.first", "questions.second") if line in lines]
    assert ["stale" if "stale" in question else "widening" for question in asked] == parts


def test_a_part_is_numbered_among_the_part_cards():
    assert [values_of(card)["number"] for card in ("part_widening", "part_stale")] == [1, 2]
    assert lines_of("part_stale", between(["opening", "radio"]))["card.ask"].startswith("Part 1.")
    assert lines_of("part_widening", between(["part_stale"]), "ko")["card.ask"].startswith("2부")


def test_a_recap_covers_only_its_own_scenes_that_came_before():
    lines = lines_of("recap_widening", between(["widening", "drift", "radio"], ["geodesics"]))
    assert list(lines) == ["recap.open", "recap.radio", "recap.widening", "recap.answer"]
    assert list(lines_of("recap_stale", between(["radio"], ["drift"]))) == ["recap.open"]


def test_only_a_recap_that_comes_last_closes_the_lecture():
    assert "wide data" in lines_of("recap_stale")["recap.close"]
    assert "wide data" not in lines_of("recap_stale", between(["drift"]))["recap.close"]
    assert "recap.close" not in lines_of("recap_widening")
    assert "recap.close" in lines_of("recap_widening", between(["radio"]))


@pytest.mark.parametrize("area", [STAGE, ABOVE_MOTTO])
@pytest.mark.parametrize("count", range(1, 10))
def test_tiles_fit_and_keep_apart(count, area):
    boxes = np.array(tile_boxes(count, area))
    assert np.all(boxes[:, :2] >= np.array(area[:2]) - 1e-9)
    assert np.all(boxes[:, 2:] <= np.array(area[2:]) + 1e-9)
    reaches = (boxes[:, None, :2] < boxes[:, 2:]).all(axis=-1)
    assert np.array_equal(reaches & reaches.T, np.eye(count, dtype=bool))


@pytest.mark.parametrize("scene", EMBLEMS)
def test_an_emblem_moves_and_stays_in_its_box(scene):
    emblem, poses = EMBLEMS[scene](DARK, Box(1, 1, 3, 2.5)), []
    for progress in np.linspace(0, 1, 5):
        emblem.progress.set_value(progress)
        poses.append(emblem.update().get_all_points().tobytes())
        assert bounds(emblem) == pytest.approx(np.clip(bounds(emblem), 1, [3, 2.5, 3, 2.5]), abs=0.2)
    assert len(set(poses)) == 5


@pytest.mark.parametrize("card", CARDS)
def test_passes_check(card):
    for tables in OUTLINES[:1] if card.startswith("part_") else OUTLINES:
        assert_passes_check(card, tables)


def test_a_recaps_bars_end_on_the_data(tmp_path):
    def record(scene):
        bars = [m for m in scene.get_mobject_family_members() if isinstance(m, EMBLEMS["widening"])]
        return bars and bars[0].point(np.arange(5) / 5 + 0.1, 0)

    *_, last = film("recap_widening", between(["widening"], ["drift"]), record, tmp_path)
    heights = np.array([last.bar_height(foot, DARK.q) for foot in last.recorded])
    assert heights / heights.sum() == pytest.approx([0.1, 0.2, 0.25, 0.35, 0.1], abs=0.01)
