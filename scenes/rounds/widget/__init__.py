"""The dial that a student turns on the web page."""
