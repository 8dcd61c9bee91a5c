"""Character files of GCA5, the GURPS Character Assistant."""
