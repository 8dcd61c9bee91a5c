"""What an internal error leaves behind: a report, and a short message."""

import os
import sys
import time
from pathlib import Path

from campaigns.saves import disk

INTERNAL_ERROR = 70


def report(error: BaseException, data_directory: Path) -> str:
    """Writes a report of the error, and returns the message that tells of it."""
    import tempfile
    import traceback

    text = f"{sys.argv}\nPython {sys.version}\n\n{''.join(traceback.format_exception(error))}"
    name = f"holmgang-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
    message = f"holmgang: internal error ({type(error).__name__}). The campaign is intact, as last saved."
    for folder in (data_directory / "reports", None):
        try:
            path = (folder or Path(tempfile.gettempdir())) / name
            disk.replace_file(path, text.encode(errors="replace"))
        except OSError:
            continue
        return f"{message}\nA report is in {path}"
    return f"{message} No report could be written."
