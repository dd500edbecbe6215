"""What stands beside and under the map."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.plot import Plot
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.text import Readout, Text
from lecturereel.script.display import whole
from lecturereel.theme import Theme
from mathcore.sawtooth import Moment
from scenes.map_refresh.facts import PINS, Facts
from scenes.map_refresh.paper_map import Pins, Storefront
from scenes.shared.sawtooth import Playhead

Labels = Callable[..., str]


def tally(theme: Theme, box: Box, label: Labels, facts: Facts, playhead: Playhead) -> VGroup:
    """Along the bottom of `box`: the key to the pins, how many there are of each, and the map's date."""
    line = box.at(0, 0.035)
    right = Readout("", theme.fresh, 36, align=LEFT, width=1.4, lines=1).at(line + RIGHT * 0.42)
    stale = Readout("", theme.stale, 36, align=LEFT, width=1.4, lines=1).at(line + RIGHT * 2.35)
    bought = Readout("", theme.ink, 36, align=RIGHT, width=3, lines=1).at(line + RIGHT * box.width)
    keys = Pins(theme, 0.28).place(line + points_of([0.16, 2.09], -0.2), np.array([False, True]))

    def draw(now: Moment) -> None:
        count = facts.pins_right(now.share)
        right.set_text(label("right", count=whole(count)))
        stale.set_text(label("stale", count=whole(PINS - count)))
        bought.set_text(label("bought", year=whole(now.refreshed_at)))

    return playhead.follow(VGroup(keys, right, stale, bought), draw)


class TwoShops:
    """One shop that lasts the year and one that may not, with the chance of each."""

    def __init__(self, theme: Theme, box: Box, label: Labels) -> None:
        def words(key: str, color: str, size: float, across: float, up: float) -> Text:
            return Text(label(key), color, size, bold=size > 40, width=2.9, lines=1).at(box.at(across, up))

        self.shops = [
            Storefront(theme, box.at(x, 0.25), 2.5, roof) for x, roof in ((0.25, "tiles"), (0.75, "slate"))
        ]
        self.pins = [Pins(theme, 0.78).place(shop.pin_tip, False) for shop in self.shops]
        self.survival = words("stay_share", theme.fresh, 68, 0.25, 0.15)
        self.captions = VGroup(
            words("each_year", theme.ink, 48, 0.5, 0.94),
            words("close_share", theme.stale, 68, 0.75, 0.15),
            words("stay", theme.fresh, 36, 0.25, 0.035),
            words("close", theme.stale, 36, 0.75, 0.035),
        )

    def close(self, share: float) -> None:
        self.shops[1].close(share)
        self.pins[1].place(self.shops[1].pin_tip, share > 0.7)


def single_map(theme: Theme, plot: Plot, name: str, facts: Facts) -> VGroup:
    """The curve of a map that is never refreshed, and its name if there is room under or over its end."""
    curve = plot.point(*facts.kept.trace())
    line, words = (
        Stroke(theme.muted, 3.5).line(curve),
        Text(name, theme.ink, 30, align=RIGHT, width=3, lines=1),
    )
    words.at(curve[-1] + points_of(-0.1, -0.24))
    if words.get_bottom()[1] < plot.area.bottom + 0.04:
        words.set_y(float(np.interp(words.get_left()[0], curve[:, 0], curve[:, 1])) + 0.2)
        if words.get_top()[1] > plot.point(0, facts.worst)[1] - 0.1:
            return VGroup(line)
    return VGroup(line, words)


def score(theme: Theme, box: Box, color: str, when: str, share: str) -> tuple[Readout, Readout]:
    """A check's result, under the words that say when it was made."""
    return (
        Readout(when, theme.ink, 34, width=box.width, lines=1).at(box.at(0.5, 0.84)),
        Readout(share, color, 76, bold=True, width=box.width, lines=1).at(box.at(0.5, 0.34)),
    )
