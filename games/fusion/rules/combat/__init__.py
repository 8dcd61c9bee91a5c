"""Fusion's round: declaring, initiative, shooting, melee, moving and grabbing."""
