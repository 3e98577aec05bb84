"""Rules on macOS, as a profile for the system's `sandbox-exec`. It has not been run on a Mac."""

import subprocess
from collections.abc import Callable, Sequence

from deskwork.agents.sandbox.bubblewrap import Spawn
from deskwork.agents.sandbox.rules import Rules

_OTHER_PROCESSES = """(version 1)
(allow default)
(deny process-info* signal)
(allow process-info* signal (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(deny appleevent-send job-creation)"""
_HIDE = "(deny file-read* file-write* {0})\n(deny network-outbound (remote unix-socket {0}))"
_SHOW = "(allow file-read* {0})\n(allow network-outbound (remote unix-socket {0}))\n"


def start(rules: Callable[[], Rules], words: Sequence[str], spawn: Spawn) -> subprocess.Popen[bytes]:
    return spawn([*command(rules()), *words], [])


def command(rules: Rules) -> list[str]:
    """The words to put before a program's. Paths are parameters, so that none is read as a part of the profile."""
    clauses = dict.fromkeys(rules.writable, _SHOW + "(allow file-write* {0})")
    clauses |= dict.fromkeys(rules.read_only, _SHOW + "(deny file-write* {0})")
    clauses |= dict.fromkeys((*rules.private, *rules.hidden), _HIDE)
    lines, parameters = [_OTHER_PROCESSES], []
    for number, path in enumerate(sorted(clauses)):  # The last rule that matches wins.
        lines.append(clauses[path].format(f'(subpath (param "P{number}"))'))
        parameters += ["-D", f"P{number}={path}"]
    # A folder that is shown inside a hidden one is reached through it.
    lines.append("(allow file-read-metadata (vnode-type DIRECTORY))")
    return ["/usr/bin/sandbox-exec", *parameters, "-p", "\n".join(lines)]
