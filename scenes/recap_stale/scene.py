"""The kit's recap card, with this part's emblems."""

from scenes.recap_stale.emblems import EMBLEMS
from scenes.shared.cards import RecapCard


class RecapStale(RecapCard):
    emblems = EMBLEMS
