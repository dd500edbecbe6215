"""One model, many answers, and the two ways to change their distribution."""
