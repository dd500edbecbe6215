"""Narration: from a displayed line to spoken words, sound and timed captions."""
