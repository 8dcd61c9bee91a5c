"""Fusion's sheets and stock, as files hold them."""
