"""The lecture: one folder per scene, and what scenes share."""
