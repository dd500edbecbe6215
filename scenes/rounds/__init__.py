"""Problem 5: generating the data anew in rounds, from offline to online."""
