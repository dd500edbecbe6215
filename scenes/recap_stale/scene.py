"""The kit's recap card, with this part's emblems."""

from scenes.kit.cards import RecapCard
from scenes.recap_stale.emblems import EMBLEMS


class RecapStale(RecapCard):
    emblems = EMBLEMS
