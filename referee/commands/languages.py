"""The command that chooses what language the table hears."""

from campaigns.translations.catalogs import catalog_of, languages, names_of
from engine.scene import BaseScene
from engine.speech import say, sayable, speaking
from referee import requests
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, section
from referee.language.vocabulary import Vocabulary


class SetLanguage(Action, frozen=True):
    language: str

    def run(self, scene: BaseScene, game: Game) -> None:
        scene.change_world(language=self.language)


def _language(call: BaseCall) -> Order:
    codes = [(each, each) for each in languages()]
    names = [(name, each) for each in languages() for name in names_of(each)]
    language = call.words.need(Vocabulary(codes, names), say("a language"))
    with speaking(catalog_of(language)):
        name = names_of(language)[0]
        if call.sender.seat.is_gm:
            return Order(SetLanguage(language), say("The table hears the story in {language}", language=name))
        return Order(requests.ReadIn(language), say("Your seat is in {language}", language=name))


COMMANDS = section(
    sayable("Screens"),
    Command(
        "language LANGUAGE",
        sayable("The language of the story: da, nb or en. A player chooses for their own seat"),
        "language da",
        _language,
        since=3,
        players=True,
    ),
)
