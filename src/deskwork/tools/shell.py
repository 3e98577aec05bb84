"""The shell route."""

from typing import Annotated

from pydantic import Field

from deskwork.box.container import Box
from deskwork.tools.declaration import tool

OUTPUT_BYTES = 30_000


@tool("shell")
def shell(box: Box, command: str, timeout: Annotated[float, Field(gt=0, le=600, description="Seconds.")] = 60) -> str:
    """Run a bash command in the box, in the home folder, and get its output. Each command has a new shell. sudo
    needs no password. Jobs put in the background with & keep running."""
    done = box.call("guest.shell.run", patience=timeout + 60, command=command, seconds=timeout, limit=OUTPUT_BYTES)
    output, status = str(done["output"]), done["status"]
    if status == 0:
        return output
    if status and status < 0:  # A signal that ended the shell itself is reported as one that ended its last program.
        status = 128 - status
    note = f"[timed out after {timeout:g} s, and was ended]" if status is None else f"[exit status {status}]"
    return f"{output.removesuffix(chr(10))}\n{note}" if output else note
