"""What a blow does to whoever it lands on (U16 to U24), in play and in the odds."""
