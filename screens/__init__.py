"""The pages of the full-screen program. They draw views and send commands, and know no rule."""
