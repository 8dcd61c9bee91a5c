"""What a table adds to any game: loose dice, effects in time, and tables to roll on."""
