"""Forecasts: many fights played by other processes."""
