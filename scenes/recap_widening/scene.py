"""The kit's recap card, with this part's emblems."""

from scenes.recap_widening.emblems import EMBLEMS
from scenes.shared.cards import RecapCard


class RecapWidening(RecapCard):
    emblems = EMBLEMS
