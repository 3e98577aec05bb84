"""Reading an office file is a stage before grading. Its output is kept with the evidence."""

from pathlib import PurePosixPath

from pydantic import Field

from deskwork.artifacts import Artifact
from deskwork.errors import HarnessError
from deskwork.reader import READER_VERSION, Reader, ReaderBroke, Unreadable
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import CollectedFile, EvidenceFolder
from deskwork.scoring.record import Record
from deskwork.world.log import Log, uploads

_MOST_ATTACHED = 60


class StoredReading(Record):
    reader: str = READER_VERSION
    libreoffice: str = ""
    artifact: Artifact | None = Field(None, discriminator="kind")
    problem: str = ""
    """Why there is no artifact."""


def reading(file: CollectedFile, folder: EvidenceFolder, reader: Reader) -> StoredReading:
    """What this version of the reader sees in the file. Each version reads a file once."""
    if file.blob is None:
        return StoredReading(problem=file.problem)
    path = folder.path / "readings" / f"{file.blob}.{READER_VERSION}.json"
    if path.exists():
        return storage.read(path, StoredReading)
    if file.blob not in folder.blobs:
        raise HarnessError(f"{file.name} is missing from {folder.path}")
    try:
        shared = file == folder.collected().original
        # Under one name, so that all blank files of a kind are one.
        name = f"starting file{PurePosixPath(file.name).suffix}" if shared else file.name
        read = (reader.read_again if shared else reader.read)(folder.blobs[file.blob], name)
    except ReaderBroke as broke:  # Not kept, so that `regrade` tries again.
        _prove_reader(folder, reader)
        return StoredReading(problem=str(broke))
    except Unreadable as unreadable:
        found = StoredReading(problem=str(unreadable))
    else:
        for picture in read.blobs.values():
            folder.blobs.add(picture)
        found = StoredReading(libreoffice=read.libreoffice_version, artifact=read.artifact)
    storage.write(path, found.model_dump_json().encode())
    return found


def attached(log: Log, folder: EvidenceFolder, reader: Reader) -> dict[str, Artifact | str]:
    """What is seen in each office file that was given to an application, or why nothing is. By SHA-256."""
    found: dict[str, Artifact | str] = {}
    for number, (blob, name) in enumerate({f.blob: f.name for f in uploads(log)[::-1] if f.is_office_file}.items()):
        too_many = StoredReading(problem=f"only the last {_MOST_ATTACHED} office files that were sent are read")
        read = reading(CollectedFile(name=name, blob=blob), folder, reader) if number < _MOST_ATTACHED else too_many
        found[blob] = read.artifact or read.problem
    return found


def _prove_reader(folder: EvidenceFolder, reader: Reader) -> None:
    """Raise HarnessError unless the starting file can be read just now. Only then is a failure the deliverable's."""
    original = folder.collected().original
    if original and original.blob:
        try:
            reader.read(folder.blobs[original.blob], original.name)
        except Unreadable as unreadable:
            raise HarnessError(f"the task's starting file is unreadable: {unreadable}") from None
