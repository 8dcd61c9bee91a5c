"""What the screens for preparing show and do: forms, the roster and imports."""
