"""Where things stand in this scene."""

from lecturereel.kit.layout import HEADING, STAGE

TOP, BELOW = STAGE.rows(0.8, 4.9, gap=0.1)
SIDE, CHART = BELOW.columns(6.2, 6.7, gap=0.5)
OVER_SIDE, OVER_CHART = TOP.columns(6.2, 6.7, gap=0.5)
COUNTER = HEADING.inset(left=HEADING.width - 2.5)
HEADROOM = 1.08
"""Keeps the number on the tallest bar below the axis's name."""
