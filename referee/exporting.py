"""Taking a campaign out: as a campaign file, a roster, the GM's own record, or a recap for the players."""

from typing import Literal

import tomli_w

from campaigns.files.campaign_file import document_of
from campaigns.files.spreadsheet import write_roster
from referee.seat import GM
from referee.secrecy.told import told_to
from referee.session import Session
from referee.views import recap

Form = Literal["toml", "markdown", "csv", "recap"]
_HEADINGS = {"fight": "##", "round": "###"}


def export(session: Session, form: Form, everything: bool = False, excel: bool = False) -> str:
    """`everything` asks for a recap of the whole campaign, and `excel` for a roster that Excel reads as UTF-8."""
    world, sheets = session.store.save.world, session.game.sheets
    if form == "recap":
        return recap.as_markdown(recap.recap(session.game, session.world, session.store.log(), everything))
    if form == "markdown":
        return _record(session)
    if form == "csv":
        return write_roster(sheets, world, excel)
    return tomli_w.dumps(document_of(sheets, world), multiline_strings=True)


def _record(session: Session) -> str:
    lines = [f"# {recap.as_text(session.world.name)}", ""]
    for told in reversed(list(told_to(GM, session.world, session.store.log(), record=True))):
        for phrase in session.game.narrator.phrases(told.events, told.view):
            headline, *working = [recap.as_text(line) for line in phrase.text.split("\n")]
            if phrase.tone in _HEADINGS:
                lines += [*([""] if lines[-1] else []), f"{_HEADINGS[phrase.tone]} {headline}", ""]
            else:
                lines.append(f"- **{headline}**" if phrase.tone == "loud" else f"- {headline}")
                lines += [f"  - {line}" for line in working]
    return "\n".join(lines).rstrip() + "\n"
