"""The fight screen, for the GM, a player and the audience."""
