"""The files with which a run signs in: the browser's state and the grader's credentials. It stores only paths."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from deskwork import masking
from deskwork.errors import BadInput
from deskwork.runs.store import storage
from deskwork.runs.store.records import Options
from deskwork.tasks.task import IN_ANSWER, Task

if TYPE_CHECKING:
    from deskwork.web.browser_state import BrowserState


def whole_path(given: Path | str | None) -> str | None:
    """An option's file, as a run stores it."""
    return None if given is None else str(Path(given).expanduser().resolve())


def files(options: Options) -> list[Path]:
    """Those that are to be kept from the agent."""
    return [Path(each) for each in (options.browser_state, options.credentials) if each]


def browser_state(options: Options) -> "BrowserState | None":
    """Read it, if the run has one. From now on its values are masked. Raises BadInput."""
    if not (path := options.browser_state):
        return None
    from deskwork.web.browser_state import BrowserState

    state = BrowserState.parse(storage.read_bytes(Path(path)), path)
    masking.known().add(state.secrets())
    return state


def fixed_addresses(tasks: Sequence[Task]) -> list[str]:
    """The Drive files that these tasks name."""
    return [task.drive for task in tasks if task.drive not in ("", IN_ANSWER)]


def require(tasks: Sequence[Task], options: Options) -> None:
    """Raise BadInput unless the files can be used, and will do for these tasks."""
    browser_state(options)
    for path in files(options):
        if options.agent_template and path.is_relative_to(options.agent_template):
            raise BadInput(f"{path} is in --agent-template, so the agent would get a copy: move it")
    if not (in_drive := [task for task in tasks if task.drive]):
        return
    if options.web != "live" or not options.credentials:
        raise BadInput(f"{in_drive[0].id} is done in Google Drive, so it needs --web live and --credentials")
    from deskwork.runs.external.drive import Drive, file_id

    Drive(Path(options.credentials)).check()
    ids = list(map(file_id, fixed_addresses(tasks)))
    if ids and (options.runs > 1 or len(set(ids)) < len(ids)):
        raise shared_file()


def shared_file() -> BadInput:
    """The refusal of two attempts in one Drive file."""
    return BadInput(f'one Drive file serves one attempt, since its work stays there: for more, use drive="{IN_ANSWER}"')
