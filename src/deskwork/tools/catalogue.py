"""Every tool that an attempt may offer, by name. A project adds `ask`."""

from deskwork.box.container import Box
from deskwork.tools import browser, screen, shell
from deskwork.tools.declaration import Tool, tool
from deskwork.tools.vendors.tools import VENDOR_TOOLS


@tool(None)
def finish(box: Box, answer: str = "") -> str:
    """End the attempt once the task is done. If the task asks a question, give the answer here."""
    return answer


TOOLS = {
    each.name: each
    for each in (*vars(shell).values(), *vars(screen).values(), *VENDOR_TOOLS.values(), *vars(browser).values(), finish)
    if isinstance(each, Tool)
}
