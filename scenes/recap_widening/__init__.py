"""The recap of the part on widening and narrowing."""
