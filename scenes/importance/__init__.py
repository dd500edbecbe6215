"""Importance weights mend old data, until one sample carries too much of them."""
