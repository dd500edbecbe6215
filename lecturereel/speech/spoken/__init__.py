"""The spoken form of a line: words for a voice, derived from what is displayed."""
