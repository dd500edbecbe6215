"""The kit's part card, with this part's motifs."""

from scenes.shared.cards import PartCard


class PartWidening(PartCard):
    part = "widening"
