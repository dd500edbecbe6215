"""Entropy, cross-entropy and KL as areas."""
