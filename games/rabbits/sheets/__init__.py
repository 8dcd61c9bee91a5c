"""GURPS sheets and stock, as files hold them."""
