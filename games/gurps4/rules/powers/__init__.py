"""What attacks and bodies do beyond plain blows (U28 to U35). Little of it needs a weapon."""
