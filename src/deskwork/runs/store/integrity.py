"""Whether an attempt's evidence is still what the attempt stored. Damaged evidence is named, and never graded."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from deskwork.errors import BadInput
from deskwork.runs.identity.content import digest
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.world.log import uploads

_DIGEST = re.compile(r"\b[0-9a-f]{64}\b")
_VISITS = "visits.jsonl"


def seal(folder: EvidenceFolder) -> dict[str, str]:
    """A digest of each record in the evidence, but for the judge's replies, which a regrade may add to."""
    return {path.name: _digest(path) for path in _records(folder)}


def verify(folder: EvidenceFolder, sealed: Mapping[str, str] | None) -> None:
    """Raise BadInput, naming the file, if a record or a blob that grading needs is missing, cut or changed."""
    for name, expected in (sealed or {}).items():
        if not (path := folder.path / Path(name).name).is_file():
            raise BadInput(f"{path} is missing")
        if _digest(path) != expected:
            raise BadInput(f"{path} is damaged: it has been cut or changed since the attempt")
    collected, visits = folder.collected(), folder.load().visits or ()
    files = [each.blob for each in (collected.deliverable, collected.original) if each and each.blob]
    files += (file.blob for file in uploads(folder.activities()))
    readings = [path for blob in files for path in folder.path.glob(f"readings/{blob}.*.json")]
    pictures = [name for path in readings for name in re.findall(r'"sha256":\s*"(\w{64})"', _text(path))]
    for name in dict.fromkeys([*files, *pictures, *(visit.body for visit in visits if visit.body)]):
        folder.blobs.verify(name)


def lost_visits(folder: EvidenceFolder) -> str:
    """For format 1, which has no seal: the damage, if a stored response belongs to no line of the log.

    That is no proof unless the log is gone, since a site may have answered after the attempt's end.
    """
    named = {
        name for path in (*_records(folder), *folder.path.glob("readings/*")) for name in _DIGEST.findall(_text(path))
    }
    if not (orphans := len(set(folder.blobs) - named)):
        return ""
    log = folder.path / _VISITS
    return f"{log} is {'cut short' if log.exists() else 'missing'}: {orphans} stored responses have no line in it"


def has_visits(folder: EvidenceFolder) -> bool:
    return (folder.path / _VISITS).is_file() and bool(_text(folder.path / _VISITS).strip())


def _records(folder: EvidenceFolder) -> list[Path]:
    return sorted(path for path in folder.path.glob("[!.]*.json*") if path.name != "judge.json")


def _text(path: Path) -> str:
    return storage.read_bytes(path).decode()


def _digest(path: Path) -> str:
    """Of the values, so that a file may be saved again with other line ends."""
    content = storage.read_bytes(path)
    parts = [line for line in content.splitlines() if line.strip()] if path.suffix == ".jsonl" else [content]
    try:
        return digest([json.loads(part) for part in parts])
    except ValueError as error:
        raise BadInput(f"{path} is damaged: {error}") from None
