"""GURPS, fourth edition: its combat, without a map."""
