"""A map of hexes on the screen. A fight with no map loads none of it."""
