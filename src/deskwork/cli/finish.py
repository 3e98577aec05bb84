import os
import sys
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument

from deskwork.cli import options
from deskwork.client import exchange
from deskwork.errors import BadInput


def command(
    answer: Annotated[list[str] | None, Argument(help="If the task asks for one.")] = None, json: options.Json = False
) -> int:
    """End the attempt that DESKWORK_ATTEMPT names. After `open`, this prints the result, also if it had ended."""
    reply = exchange({"tool": "finish", "arguments": {"answer": " ".join(answer or [])}})
    folder = reply.get("folder") or ("over" in reply and _left_folder())
    if not (reply.get("ok") or folder or reply.get("status") == "finished"):
        raise BadInput(reply.get("over") or reply["text"])
    if answer and not reply.get("ok"):
        print("deskwork: the attempt had ended already, so this answer does not count", file=sys.stderr)
    if not folder:  # An agent in a run is not told its verdicts.
        print(dumps({"ok": True}) + "\n" if json else "", end="")
        return 0
    from deskwork.cli.report import exit_status
    from deskwork.reports.analysis.summary import Summary
    from deskwork.reports.text.result_only import print_result
    from deskwork.runs.store.folder import RunFolder

    print_result(summary := Summary.of(RunFolder(Path(folder))), json)
    return exit_status([summary])


def _left_folder() -> Path | None:
    from deskwork.agents.manual import folder_of

    return folder_of(os.environ["DESKWORK_ATTEMPT"])
