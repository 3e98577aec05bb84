"""Find an element in what `read_page` or `read_screen` gave."""

import json
from collections.abc import Collection
from typing import NamedTuple

from deskwork.tasks.operator import NODE, Stuck


class Element(NamedTuple):
    id: str
    role: str


def find(tree: str, name: str, roles: Collection[str]) -> Element:
    """The first with one of the roles and this name, or failing that, whose name starts so."""
    nodes = [(json.loads(node["name"]), node) for node in NODE.finditer(tree) if node["role"] in roles]
    exact, begun = ([node for said, node in nodes if fits(said, name)] for fits in (str.__eq__, str.startswith))
    if not begun:
        raise Stuck(f"there is no {' or '.join(roles)} named {name!r} in: {tree[:600]}")
    return Element(*(exact or begun)[0].group("id", "role"))
