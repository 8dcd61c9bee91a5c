"""What a fight is in every game: joining, leaving, places, holds and parking."""
