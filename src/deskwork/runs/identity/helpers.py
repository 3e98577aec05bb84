"""The files besides their own source from which a user's tasks were built: helper modules and data.

A fact that only a check uses shows in no digest of a world, so `--resume` holds these files to what they were.
"""

from collections.abc import Mapping, Sequence

from deskwork.runs.identity.content import file_digest
from deskwork.suites import reads
from deskwork.suites.selection import Entry


def digests(entries: Sequence[Entry]) -> dict[str, str]:
    """A digest of each such file, by its path. Call it once the tasks have been built."""
    if not any(entry.own for entry in entries):
        return {}
    from deskwork.agents.sandbox.places import python_code

    files = sorted(path for path in reads.files(python_code()) if path.suffix != ".pyc" and path.is_file())
    return {str(path): file_digest(path.read_bytes()) for path in files}


def change(before: Mapping[str, str], now: Mapping[str, str]) -> str:
    """Names the first of these files that has changed, if one has."""
    return next((f"{path} has changed" for path, digest in before.items() if now.get(path, digest) != digest), "")
