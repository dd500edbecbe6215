"""From a lecture to finished files, drawing only what has changed."""
