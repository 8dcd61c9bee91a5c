"""What the two GURPS games share: success rolls, damage notation and readers of sheets."""
