"""Fusion's round: declaring, initiative, the tiers, shooting, melee, moving and grabbing."""
