"""The geometry of a map of hexes (M1 to M8). A fight with no map loads none of it."""
