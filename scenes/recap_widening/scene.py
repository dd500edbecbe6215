"""The kit's recap card, with this part's emblems."""

from scenes.kit.cards import RecapCard
from scenes.recap_widening.emblems import EMBLEMS


class RecapWidening(RecapCard):
    emblems = EMBLEMS
