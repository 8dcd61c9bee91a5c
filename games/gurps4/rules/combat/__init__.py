"""Turns, maneuvers, attacks and defenses, with their odds and the tactics that choose among them."""
