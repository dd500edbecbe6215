"""Running a scene's code: with its own modules, in a worker, and with a record of what it reads."""
