"""Parsing a character sheet that is saved as XML."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.refusal import Refusal
from engine.text import clean


def parse_xml(text: str) -> Element:
    if "<!DOCTYPE" in text:  # Its entities could make a small file huge.
        raise Refusal("it is XML with a document type, which no character sheet has")
    try:
        return ElementTree.fromstring(text.lstrip().lstrip("\ufeff"))
    except (ElementTree.ParseError, ValueError) as error:
        raise Refusal(f"it is not valid XML: {clean(str(error))[:100]}") from None
