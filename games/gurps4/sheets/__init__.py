"""The fourth edition's sheets and stock, as files hold them."""
