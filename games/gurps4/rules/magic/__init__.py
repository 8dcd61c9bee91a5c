"""Magic (U37 to U43). It is loaded when a spell is first used."""
