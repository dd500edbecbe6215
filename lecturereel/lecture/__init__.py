"""From the lecture file and the command line to a validated lecture."""
