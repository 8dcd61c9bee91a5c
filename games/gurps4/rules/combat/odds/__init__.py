"""The chances of attacks, areas and other maneuvers."""
