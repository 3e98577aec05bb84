"""What a node is sent once: the runs' settings, and the user's files that they name."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from deskwork import masking
from deskwork.agents.sandbox.places import python_code
from deskwork.errors import BadInput
from deskwork.runs.cluster import transfer
from deskwork.runs.plan.planning import source_digest
from deskwork.runs.store.records import RunInfo
from deskwork.suites import reads
from deskwork.suites.selection import Entry

MAX_BYTES = 512 << 20
WORK, TEMPLATE, RECORDING = "work", "template", "recording"
"""Where a node finds the agent's files, --agent-template and the recording that --web names."""


@dataclass(frozen=True)
class Job:
    runs: Sequence[RunInfo]
    agents: Sequence[str]
    """Each run's `--agent` as it was given. The run's own record has it masked."""
    secrets: Sequence[str]
    """What is masked in them."""
    own_tasks: dict[str, str]
    """Where in the parcel each of the user's own tasks is."""
    files: transfer.Parcel
    hidden: Sequence[Path]
    """The run folders and the user's tasks, in case a node shares the driver's files."""

    @classmethod
    def of(
        cls, runs: Sequence[RunInfo], agents: Sequence[str], entries: Sequence[Entry], folders: Sequence[Path]
    ) -> "Job":
        options, sources = runs[0].options, dict.fromkeys(entry.source for entry in entries if entry.own)
        places = {source: f"tasks/{number}/{source.name}" for number, source in enumerate(sources)}
        files: dict[str, Path] = {}
        for source, place in places.items():
            files.update(transfer.listed(source, place, _is_source))
        for path in (path for agent in agents for path in _agent_files(agent)):
            files.update(transfer.listed(path, f"{WORK}/{path.as_posix()}", _is_source))
        if options.agent_template:
            if not Path(options.agent_template).is_dir():
                raise BadInput(f"--agent-template {options.agent_template} is not a folder")
            files.update(transfer.listed(Path(options.agent_template), TEMPLATE))
        if options.web not in ("frozen", "live"):
            files.update(transfer.listed(Path(options.web), RECORDING, _is_recording))
        sizes = {path: path.stat().st_size for path in files.values()}
        if (total := sum(sizes.values())) > MAX_BYTES:
            raise BadInput(
                f"--ray sends at most {MAX_BYTES >> 20} MB to each node, and this run's files take {total >> 20} MB: "
                f"the largest is {max(sizes, key=sizes.__getitem__)}"
            )
        own_tasks = {entry.id: places[entry.source] for entry in entries if entry.own}
        hidden = [*(folder.resolve() for folder in folders), *sources, *reads.files(python_code())]
        secrets = [each for each in masking.known() if any(each in agent for agent in agents)]
        return cls(runs, agents, secrets, own_tasks, transfer.pack(files), hidden)


def release() -> str:
    """Differs between two installations that could score an attempt differently."""
    return source_digest(Path(__file__).parents[2])


def _agent_files(agent: str) -> Iterator[Path]:
    """Those in or below the current folder that `--agent` names by a relative path."""
    kind, _, rest = agent.partition(":")
    if kind == "python" and (module := rest.partition(":")[0].partition(".")[0]).isidentifier():
        yield from (Path(module), Path(f"{module}.py"))
    elif kind == "cmd":
        with suppress(ValueError):  # The node names what is wrong with the command line.
            for path in map(Path, shlex.split(rest)):
                with suppress(OSError):  # A word may be too long for a name.
                    if not path.is_absolute() and ".." not in path.parts and path.is_file():
                        yield path


def _is_source(path: Path) -> bool:
    return not path.name.startswith((".", "__pycache__"))


def _is_recording(path: Path) -> bool:
    return path.is_dir() or path.name == "run.json" or path.name.endswith((".warc", ".warc.gz"))
