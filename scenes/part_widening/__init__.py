"""The title card of the part on widening and narrowing."""
