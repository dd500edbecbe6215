"""The kit's part card, with this part's motifs."""

from scenes.kit.cards import PartCard


class PartStale(PartCard):
    part = "stale"
