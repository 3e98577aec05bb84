"""Playing a scenario with deskwork's tools."""

import json
import re

from deskwork.tasks.operator import NODE
from support.browsing import SCENARIOS, address


def play(do, name):
    """The last step's result, and what the page has said."""
    do("navigate", url=address(name))
    *earlier, last = SCENARIOS[name].steps
    for each in earlier:
        do(each.tool, **_arguments(do, each))
    result = do.desk.act(last.tool, **_arguments(do, last))
    if "dialog tool" in result.text:
        do("dialog")
    return result, re.search("“-(.*)” at .* \\(in front", do("tabs"))[1]


def _arguments(do, step):
    if not step.target:
        return step.arguments
    tree = do("read_page")
    nodes = [node for node in NODE.finditer(tree) if json.loads(node["name"]) == step.target]
    assert nodes, tree
    return {"id": nodes[0]["id"], **step.arguments}


def check(do, name):
    scenario, (result, title) = SCENARIOS[name], play(do, name)
    assert (result.ok, title) == (not scenario.refused, scenario.title), f"{result.text} / {title}"
    assert (scenario.refused or scenario.says) in result.text, result.text
