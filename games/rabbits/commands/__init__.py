"""What can be typed in the rabbits' game."""
