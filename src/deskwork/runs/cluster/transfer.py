"""Files that travel between machines."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from deskwork.errors import HarnessError
from deskwork.runs.store import storage

Parcel = Mapping[str, tuple[bytes | None, int]]
"""By relative path, each file's content and mode. A folder has no content."""


def listed(source: Path, name: str, wanted: Callable[[Path], bool] = lambda path: True) -> Iterator[tuple[str, Path]]:
    """A file, or a folder and all that is in it, under a new name. Links are followed."""
    if source.is_file() or source.is_dir():
        yield name, source
    if source.is_dir():
        for each in sorted(source.iterdir()):
            loops = each.is_symlink() and source.resolve().is_relative_to(each.resolve())
            if wanted(each) and not loops:
                yield from listed(each, f"{name}/{each.name}", wanted)


def pack(files: Mapping[str, Path]) -> Parcel:
    return {
        name: (path.read_bytes() if path.is_file() else None, path.stat().st_mode & 0o777)
        for name, path in files.items()
    }


def unpack(parcel: Parcel, folder: Path) -> None:
    """In the parcel's order, and each file whole or not at all."""
    for name, (content, mode) in parcel.items():
        if os.path.isabs(name) or ".." in PurePosixPath(name).parts:
            raise HarnessError(f"a file that came over Ray is named {name!r}, which lies outside its folder")
        if content is None:
            (folder / name).mkdir(parents=True, exist_ok=True)
        else:
            storage.write(folder / name, content)
            if mode & 0o100:
                (folder / name).chmod(0o755)
