"""The door for players. asyncssh is imported only when it opens."""
