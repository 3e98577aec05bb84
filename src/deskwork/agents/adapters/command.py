"""An agent that is a command on this machine."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from deskwork import masking
from deskwork.agents.adapters import function
from deskwork.agents.adapters.process import Tail, process_group, spawn, watchdog
from deskwork.agents.adapters.workspace import Workspace
from deskwork.agents.agent import Brief, Outcome, instructions
from deskwork.agents.sandbox.confinement import Confinement, without_seed
from deskwork.box import container
from deskwork.box.container import Halt
from deskwork.box.engine import last_line
from deskwork.client import Message
from deskwork.errors import BadInput
from deskwork.tools.cdp.server import cdp_endpoint
from deskwork.tools.endpoint import endpoint
from deskwork.tools.session import Session

_LOW_BYTES = 1 << 20
_INTERPRETER = re.compile(r"python[\d.]*|node|deno|bun|ruby|perl|(?:ba|z)?sh")
_NOT_STARTED = re.compile(r"bwrap: execvp .*: (.*)\n")

Confine = Callable[[], Confinement] | None


class Companion:
    """What stands between a command and its session for one attempt. This one passes everything on."""

    exits_at_step_limit = False
    """Whether the command is known to end by itself once its tools are refused, and so is given the time."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def beside(self, space: Workspace) -> AbstractContextManager[None]:
        """The command runs within."""
        return nullcontext()

    def handle(self, message: Message) -> Message:
        """Answer one message from the command."""
        return self.session.handle(message)

    def output(self, printed: str) -> str:
        """What is to be stored as its standard output."""
        return printed


@dataclass
class Command:
    words: Sequence[str]
    template: Path | None = None
    confinement: Confinement | None = None

    def __post_init__(self) -> None:
        self.outside = not self.confinement
        if self.confinement and self.template:
            self.confinement.admit(self.template)

    @classmethod
    def parse(cls, line: str, template: Path | None, confine: Confine = None) -> "Command":
        try:
            words = shlex.split(line)
        except ValueError as error:
            raise BadInput(f"the agent's command line cannot be read: {str(error).lower()}") from None
        if not words:
            raise BadInput("cmd: needs a command line, as in 'cmd:mybot --ask {prompt}'")
        if "{state}" in line and not template:
            raise BadInput("{state} in the agent's command line needs --agent-template DIR")
        program = os.path.expanduser(words[0])
        if "{state}" not in program and program != "deskwork":
            if not (found := shutil.which(program)):
                raise BadInput(f"the agent's program {words[0]} is not found, or is not executable")
            program = os.path.abspath(found)
        # The command starts in another folder, but `cmd:python bot.py` means the bot.py that is here.
        arguments = [
            os.path.abspath(word) if re.search("[./]", word) and os.path.isfile(word) else word for word in words[1:]
        ]
        confinement = confine() if confine else None
        scripts = arguments[:1] if _INTERPRETER.fullmatch(os.path.basename(program)) else []
        if confinement:
            for path in filter(os.path.isfile, [program, *scripts]):
                confinement.admit(Path(path))
        return cls([program, *arguments], template, confinement)

    @classmethod
    def function(cls, target: str, template: Path | None, confine: Confine = None) -> "Command":
        """The command that runs `module:name`. The function is loaded once now, to refuse a wrong name early."""
        agent = cls(function.command_line(target), template, confine() if confine else None)
        module = Path(target.partition(":")[0].partition(".")[0] + ".py")
        if agent.confinement and module.is_file():
            agent.confinement.admit(module)
        space = Workspace()
        with watchdog(space.private, space.sockets) as dog:
            space.make()
            with agent._started([*agent.words, "check"], space, dog) as trial:
                assert trial.stdout
                assert trial.stderr
                output, errors = Tail(trial.stdout), Tail(trial.stderr)
                trial.wait()
        output.text()
        cause = last_line(errors.text())
        if trial.returncode:
            hidden = agent.confinement and re.search(r"deskwork\.(suites|starters)|PermissionError", cause)
            hint = ". The tasks' source is hidden from an agent without --unconfined" if hidden else ""
            raise BadInput(f"the agent python:{target} cannot be loaded: {cause}{hint}")
        return agent

    def run(self, brief: Brief, companion: Companion | None = None) -> Outcome:
        session, space, between = brief.session, Workspace(), companion or Companion(brief.session)
        with (
            watchdog(space.private, space.sockets) as dog,
            endpoint(lambda message: space.with_own_picture(between.handle(message)), space.sockets) as address,
            cdp_endpoint(session) as cdp_url,
            ExitStack() as accompanied,
        ):
            self._furnish(space, brief, address)
            if cdp_url:
                space.variables["DESKWORK_CDP"] = space.values["{cdp_url}"] = cdp_url
            accompanied.enter_context(between.beside(space))
            words = space.filled(self.words)
            try:
                with self._started(words, space, dog) as process:
                    session.clock.start()
                    assert process.stdout
                    assert process.stderr
                    output, errors = Tail(process.stdout), Tail(process.stderr)
                    running = threading.Thread(target=_end_with, args=(process, brief), daemon=True)
                    running.start()
                    session.ended.wait()
                    if session.answer is not None or (between.exits_at_step_limit and session.status == "step_limit"):
                        brief.wait_for_exit(running)
            except OSError as error:
                if error.filename != words[0]:
                    raise
                return Outcome(error=f"{words[0]} could not be started: {error.strerror}")
            is_full = shutil.disk_usage(space.private.parent).free < _LOW_BYTES
            if (is_full or isinstance(session.fault, Halt)) and space.size() > container.DISK_MB << 20:
                cause = f"it filled the disk with more than {container.DISK_MB} MB of its own files"
                return Outcome(output.text().strip(), cause, filled_disk=True)
            if is_full and session.status == "agent_error":
                raise Halt(f"the disk of {tempfile.gettempdir()}, where the agent works, is full")
        answer, log = output.text(), masking.known().mask(errors.text())
        for name, text in (("agent.stdout", masking.known().mask(between.output(answer))), ("agent.stderr", log)):
            (brief.folder / name).write_text(text, "utf-8")
        if process.returncode and (failure := _NOT_STARTED.fullmatch(log)):
            return Outcome(error=f"{words[0]} could not be started: {failure[1]}")
        cause = f"exit status {process.returncode}" + (f": {last_line(log)[:300]}" if log.strip() else "")
        return Outcome(answer.strip(), cause if process.returncode else "")

    def _furnish(self, space: Workspace, brief: Brief, address: str) -> None:
        box = brief.session.box
        space.make()
        line = " ".join(self.words)
        space.connect(
            address, instructions(brief.task, browser_only="{cdp_url}" in line and "{mcp_config}" not in line)
        )
        space.give_skills(brief.skills)
        if self.template:
            space.give_state(self.template, self.confinement.hidden() if self.confinement else ())
        space.variables |= {"DESKWORK_BOX": box.name} | ({} if self.confinement else box.engine.environment())

    def _started(
        self, words: Sequence[str], space: Workspace, dog: IO[bytes]
    ) -> AbstractContextManager[subprocess.Popen[bytes]]:
        if not self.confinement:
            return process_group(spawn(space.scratch, space.environment(), dog, words), dog)
        start = partial(spawn, space.scratch, without_seed(space.environment()), dog)
        return process_group(self.confinement.start(words, start, space.rules()), dog)


def _end_with(process: subprocess.Popen[bytes], brief: Brief) -> None:
    brief.session.end("agent_error" if process.wait() else "finished")
