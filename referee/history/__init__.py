"""A campaign through time: running actions, taking answers, and going back."""
