"""The JSON and XML that other programs write, loaded within limits and read without trusting their shape."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from witsend.core.errors import InvalidInput, quoted
from witsend.formats.files import check_pieces

MAX_DEPTH = 100
_LARGEST_NUMBER = 1e9


class Node:
    """A place in a document. What is absent reads as empty, and what has the wrong type is refused by its path."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, dotted: str) -> "Node":
        value = self.value
        for key in dotted.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{dotted}".lstrip("."))

    def __bool__(self) -> bool:
        return self.value is not None and self.value != ""

    def __iter__(self) -> Iterator["Node"]:
        """The items of a list. Foundry also keeps lists as objects keyed 00000, 00001 and so on."""
        if self and not isinstance(self.value, list | dict):
            raise self._is_not("a list")
        entries = self.value.items() if isinstance(self.value, dict) else enumerate(self.value or ())
        return (Node(value, f"{self.path}[{key!a}]") for key, value in entries)

    def first(self, *spellings: str) -> "Node":
        """Whichever of these is there, for a key that has moved between versions."""
        return next((self[dotted] for dotted in spellings if self[dotted]), self[spellings[0]])

    def flag(self) -> bool:
        return self.value in (True, "true")

    def text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self._is_not("text")
        return str(self.value).strip() if self else ""

    def number(self, default: float | None = None) -> float:
        """Often written as text. Without a default, it has to be there."""
        if not self:
            if default is None:
                raise InvalidInput(f"{self.path} is missing. Save or export the file again.")
            return default
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not abs(number) < _LARGEST_NUMBER:
            raise self._is_not("a number that a sheet could hold")
        return number

    def whole(self, default: int | None = None) -> int:
        return math.floor(self.number(default))

    def _is_not(self, kind: str) -> InvalidInput:
        return InvalidInput(f"{self.path}: {quoted(self.value)} is not {kind}.")


def load_json(text: str) -> Node:
    check_pieces(text.count(",") + text.count("[") + text.count("{"))
    try:
        document = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        if conflict := re.search("^<<<<<<< ", text, re.MULTILINE):
            line = text.count("\n", 0, conflict.start()) + 1
            raise InvalidInput(f"line {line}: It holds git conflict markers. Finish the merge first.") from None
        raise _damaged("JSON", f"{error.msg}: line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise _damaged("JSON", "a number has thousands of digits") from None
    _check_depth(document, _json_children)
    return Node(document)


def load_xml(text: str) -> Element:
    """The root, with namespaces taken off every tag."""
    from defusedxml import DefusedXmlException, ElementTree

    check_pieces(text.count("<") + text.count("="))
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InvalidInput("It declares a document type, which no character file does and we do not read.") from None
    except ElementTree.ParseError as error:
        raise _damaged("XML", str(error)) from None
    _check_depth(root, iter)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def xml_value(parent: Element, path: str) -> Node:
    return Node(parent.findtext(path, "").strip(), f"<{path}>")


def _json_children(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _check_depth(root: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for parent in level for child in children(parent)]
    if level:
        raise _too_deep()


def _too_deep() -> InvalidInput:
    return InvalidInput(f"It is nested too deeply. The limit is {MAX_DEPTH} levels.")


def _damaged(language: str, fault: str) -> InvalidInput:
    return InvalidInput(f"Its {language} is damaged or cut short ({fault}). Save or export it again.")
