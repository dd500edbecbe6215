"""Finding where each clause begins in speech that comes without timings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lecturereel.media.sound import BLOCK_SECONDS, Speech, audible_blocks

SHORTEST_PAUSE_BLOCKS = 10
REACH_BLOCKS = 70
"""How much speech may lie between a guess and the pause that corrects it."""


def marked(speech: Speech, parts: Sequence[str]) -> Speech:
    """Share the voiced time among the parts by their letters, and move each start to a pause nearby."""
    audible = audible_blocks(speech)
    voiced = np.cumsum(audible)
    letters = np.cumsum([1 + sum(map(str.isalpha, part)) for part in parts])
    heard = np.flatnonzero(audible)
    gaps = np.diff(heard) - 1
    resumptions, lengths = heard[1:][gaps >= SHORTEST_PAUSE_BLOCKS], gaps[gaps >= SHORTEST_PAUSE_BLOCKS]
    starts = [0]
    for guess in letters[:-1] / letters[-1] * voiced[-1]:
        distances = np.abs(voiced[resumptions] - guess)
        near = (distances <= REACH_BLOCKS) & (resumptions > starts[-1])
        if near.any():
            starts.append(resumptions[near][np.argmax((lengths - distances / 3)[near])])
        else:
            starts.append(max(int(np.searchsorted(voiced, guess)), starts[-1]))
    return replace(speech, marks=tuple(float(start * BLOCK_SECONDS) for start in starts[1:]))
