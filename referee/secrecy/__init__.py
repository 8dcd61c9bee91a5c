"""What players may know. Everything that leaves for a seat is made from what this folder lets through."""
