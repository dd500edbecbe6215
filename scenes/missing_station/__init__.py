"""Problem 2: too little or too much for one station."""
