"""The least that a Textual program can be: what holmgang is measured against."""

from textual.app import App, ComposeResult
from textual.widgets import Input, Label


class Floor(App[None]):
    def compose(self) -> ComposeResult:
        yield Label("floor is ready")
        field = Input()
        field.cursor_blink = False
        yield field


if __name__ == "__main__":
    Floor().run()
