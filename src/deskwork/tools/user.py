"""The tool that only a project has."""

from typing import Annotated

from pydantic import Field

from deskwork.box.container import Box
from deskwork.tools.declaration import tool
from deskwork.world.user import LONGEST_QUESTION


@tool(None)
def ask(box: Box, question: Annotated[str, Field(min_length=1, max_length=LONGEST_QUESTION)]) -> str:
    """Put a question to the person who gave you the task, and get their reply. They know only what is theirs to decide,
    so name the person, item or figure that you are asking about."""
    return question
