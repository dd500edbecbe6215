"""Muxing: sound and subtitles for a scene, the joined lecture, and cuts, all by copying packets."""
