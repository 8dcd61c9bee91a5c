"""What can be typed in the fourth edition."""
