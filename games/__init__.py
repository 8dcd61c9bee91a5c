"""The registry of games, and a folder for each with all that is its own."""
