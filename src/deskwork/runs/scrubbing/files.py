"""Mask keys and passwords in an attempt's folder, once the attempt has been graded as it really was."""

import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from deskwork import masking
from deskwork.masking import Secrets
from deskwork.runs.scrubbing import content
from deskwork.runs.scrubbing.screens import blur_exposed
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.web.redaction import clean_url

_LOGS = ("agent.stdout", "agent.stderr", "fault.txt")
_ADDRESS = re.compile(r"https?://[^\s<>\"'“”]+")


class Scrubber:
    """Masks this process's secrets, keys that the agent has shown, and what a recording of the live web masks.

    The addresses of `own_hosts`, the task's sites, are part of the task, and keep their fields.
    """

    def __init__(self, folder: Path, evidence: EvidenceFolder, own_hosts: Collection[str] = ()) -> None:
        self._folder, self._evidence, self._own_hosts = folder, evidence, own_hosts
        said = [*folder.glob("agent.std*"), *evidence.path.glob("collected.json")]
        shown = [key for path in said for key in masking.in_text(_read(path))]
        self._secrets = Secrets([*masking.known(), *evidence.overheard, *shown])

    def text(self, text: str) -> str:
        return self._secrets.mask(_ADDRESS.sub(self._address, text))

    def value(self, value: Any) -> Any:
        """A record's JSON, masked."""
        return self._secrets.mask_record(value, self.text)

    def logs(self) -> None:
        """Mask all that lies outside the evidence: the transcript, the agent's output, screens and scorecards."""
        blur_exposed(self._folder)
        for path in _files(self._folder):
            self._rewrite(path, self.value)

    def evidence(self) -> bool:
        """Mask the evidence, and return whether it has changed. A blob that changes gets its new digest as its name."""
        self._evidence.seal()
        blobs, renamed = self._evidence.blobs, {}
        for name in list(blobs) if self._secrets.long else ():
            stored = blobs.path(name).read_bytes()
            if (masked := content.masked(stored, self._secrets)) != stored:
                renamed[name] = blobs.add(masked)

        def masked_record(record: Any) -> Any:
            text = json.dumps(self.value(record))
            return json.loads(re.sub(r"[0-9a-f]{64}", lambda found: renamed.get(found[0], found[0]), text))

        changed = [self._rewrite(path, masked_record) for path in _files(self._evidence.path)]
        for name in renamed:
            for path in (blobs.path(name), *self._evidence.path.glob(f"readings/{name}.*")):
                path.unlink()
        return any([*changed, renamed])

    def everything(self) -> None:
        """For an attempt that was interrupted, and so will not be graded. A full disk is reported elsewhere."""
        with suppress(OSError):
            self.evidence()
            self.logs()

    def _address(self, found: re.Match[str]) -> str:
        with suppress(ValueError):
            if urlsplit(found[0]).hostname in self._own_hosts:
                return found[0]
        return clean_url(found[0])

    def _rewrite(self, path: Path, change: Callable[[Any], Any]) -> bool:
        before = _read(path)
        if path.name in _LOGS:
            after = self.text(before)
        else:
            records = before.split("\n") if path.suffix == ".jsonl" else [before]
            after = "\n".join(self._changed(record, change) for record in records)
        if after != before:
            storage.write(path, after.encode(errors="replace"))
        return after != before

    def _changed(self, text: str, change: Callable[[Any], Any]) -> str:
        try:
            record = json.loads(text)
        except ValueError:  # A last line that is empty, or was cut short.
            return self.text(text)
        masked = change(record)
        return text if masked == record else json.dumps(masked, ensure_ascii=False)


def _files(folder: Path) -> list[Path]:
    return [path for each in ("[!.]*.json", "[!.]*.jsonl", "scorecards/*.json", *_LOGS) for path in folder.glob(each)]


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")
