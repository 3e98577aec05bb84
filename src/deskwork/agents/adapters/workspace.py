"""What an outside agent is given for one attempt: its folders, its environment and the values for its command line."""

import json
import os
import re
import secrets
import shlex
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from deskwork.agents.sandbox.rules import Rules, within
from deskwork.client import Message
from deskwork.tools.endpoint import socket_folder


class Workspace:
    """Two new folders. The agent may write in `private`. In `sockets` only the harness does."""

    def __init__(self) -> None:
        self.private, self.sockets = (
            Path(tempfile.gettempdir(), f"deskwork-agent-{secrets.token_hex(8)}"),
            socket_folder(),
        )
        self.scratch = self.private / "scratch"
        self.variables: dict[str, str] = {}
        self.values: dict[str, str] = {}
        """What stands for each `{name}` in the command line."""
        self._lasting: list[Path] = []
        self._template: list[Path] = []

    def make(self) -> None:
        """Make the scratch folder, and put `deskwork` on the PATH."""
        self.private.mkdir(mode=0o700)
        self.scratch.mkdir()
        # Only deskwork joins the PATH. Its whole environment would put our Python in front of the agent's own.
        self._launcher.parent.mkdir()
        self._launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m deskwork "$@"\n')
        self._launcher.chmod(0o755)
        path = f"{self._launcher.parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        self.variables |= {"PATH": path, "PWD": str(self.scratch)}

    def connect(self, address: str, prompt: str) -> None:
        config = self.private / "mcp.json"
        server = {"command": str(self._launcher), "args": ["mcp"], "env": {"DESKWORK_ATTEMPT": address}}
        config.write_text(json.dumps({"mcpServers": {"deskwork": server}}))
        self.variables |= {"DESKWORK_ATTEMPT": address, "DESKWORK_PROMPT": prompt}
        self.values |= {"{prompt}": prompt, "{mcp_config}": str(config)}

    def give_skills(self, lasting: Path | None) -> None:
        skills = lasting or self.private / "skills"
        skills.mkdir(parents=True, exist_ok=True)
        self._lasting = [skills] if lasting else []
        self.variables["DESKWORK_SKILLS"] = str(skills)

    def give_state(self, template: Path, hidden: Sequence[Path]) -> None:
        """Copy the template, but for what is hidden from the agent."""

        def withheld(folder: str, names: list[str]) -> list[str]:
            return [name for name in names if within(Path(os.path.realpath(Path(folder, name))), hidden)]

        # Links are followed, since a link back into the template would carry memory between attempts.
        state = shutil.copytree(template, self.private / "state", ignore=withheld, ignore_dangling_symlinks=True)
        self.variables["DESKWORK_STATE"] = self.values["{state}"] = str(state)
        self._template = [] if within(Path.cwd(), [template]) else [template]

    def environment(self) -> dict[str, str]:
        own = ("DESKWORK_STATE", "DESKWORK_CDP", "DESKWORK_VIEW")  # Another attempt's may be set here.
        return {name: value for name, value in os.environ.items() if name not in own} | self.variables

    def filled(self, words: Sequence[str]) -> list[str]:
        return [re.sub(r"\{\w+\}", lambda found: self.values.get(found[0], found[0]), word) for word in words]

    def rules(self) -> Rules:
        return Rules(read_only=[self.sockets, *self._template], writable=self._lasting)

    def with_own_picture(self, reply: Message) -> Message:
        """A tool's reply, with its picture copied out of the run folder."""
        if not reply.get("image"):
            return reply
        stored = Path(reply["image"])
        copy = self.sockets / f"{stored.stem}-{secrets.token_hex(4)}{stored.suffix}"
        return reply | {"image": str(shutil.copyfile(stored, copy))}

    def size(self) -> int:
        """The bytes of disk that the agent's own files take."""
        total = 0
        for folder, _, names in os.walk(self.private):
            for name in names:
                with suppress(OSError):
                    total += Path(folder, name).lstat().st_blocks * 512
        return total

    @property
    def _launcher(self) -> Path:
        return self.private / "bin" / "deskwork"
