"""Taking a campaign out: as a campaign file, a roster, the GM's own record, or a recap for the players."""

from typing import Literal

import tomli_w

from campaigns.files.campaign_file import document_of
from campaigns.files.spreadsheet import write_roster
from engine.speech import speaking
from referee.seat import AUDIENCE, GM
from referee.secrecy.told import told_to
from referee.session import Session
from referee.views import recap
from referee.wording import markdown
from referee.wording.phrase import Phrase

ExportForm = Literal["toml", "markdown", "csv", "recap"]
_HEADINGS = {"fight": "##", "round": "###"}


def export(session: Session, form: ExportForm, everything: bool = False, excel: bool = False) -> str:
    """Returns the campaign in that form.

    `everything` asks for a recap of the whole campaign, and `excel` for a roster that Excel reads as UTF-8.
    """
    world = session.store.save.world
    sheets = session.game.sheets
    with speaking(session.catalog(AUDIENCE, world.language)):
        if form == "recap":
            return recap.as_markdown(recap.recap(session.game, session.world, session.store.log(), everything))
        if form == "markdown":
            return _whole_log(session)
    if form == "csv":
        return write_roster(sheets, world, excel)
    return tomli_w.dumps(document_of(sheets, world), multiline_strings=True)


def _whole_log(session: Session) -> str:
    """Returns the GM's record of the campaign as Markdown, with all the arithmetic."""
    lines = [f"# {markdown.as_text(session.world.name)}", ""]
    for told in reversed(list(told_to(GM, session.world, session.store.log(), record=True))):
        for phrase in session.game.narrator.phrases(told.events, told.view):
            if phrase.tone in _HEADINGS and lines[-1]:
                lines.append("")
            lines += _as_markdown(phrase)
    return "\n".join(lines).rstrip() + "\n"


def _as_markdown(phrase: Phrase) -> list[str]:
    headline, *working = map(markdown.as_text, phrase.text.split("\n"))
    if phrase.tone in _HEADINGS:
        return [f"{_HEADINGS[phrase.tone]} {headline}", ""]
    if phrase.tone == "loud":
        headline = f"**{headline}**"
    return [f"- {headline}", *(f"  - {line}" for line in working)]
