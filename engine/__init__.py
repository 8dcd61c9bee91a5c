"""The pure rules: frozen values and a dice port in, frozen values and events out."""
