"""Run a task's probes at the end, and know which of them could not look."""

from collections.abc import Mapping

from deskwork.box.container import Box
from deskwork.tasks.task import Probe, ShownText
from deskwork.tools.faults import described, is_outside, writable

SECONDS = 30
"""What a probe may take. Once one has taken that, each of the others gets a third of it."""
OUTPUT_BYTES = 4 << 20
_KILLED = 137


class Unseen(Exception):
    """Why a probe's output says nothing of the box."""


class Prober:
    """Make it before the agent begins, since it notes the state of the programs that the probes use."""

    def __init__(self, probes: Mapping[str, Probe | ShownText], box: Box) -> None:
        self._box, self._seconds = box, float(SECONDS)
        self._probes = {name: each for name, each in probes.items() if not (isinstance(each, Probe) and each.at_start)}
        scripts = {name: each.script for name, each in self._probes.items() if isinstance(each, Probe)}
        self._programs: dict[str, list[str]] = box.call("guest.probes.programs_of", scripts=scripts) if scripts else {}
        self._sound = self._fingerprints(sorted({each for names in self._programs.values() for each in names}))

    def look(self) -> tuple[dict[str, str], dict[str, str]]:
        """Each probe's output, and for those that could not look, the reason."""
        outputs, unanswered = {}, {}
        for name, probe in self._probes.items():
            try:
                outputs[name] = writable(self._run(name, probe))
            except Exception as error:
                if is_outside(error):
                    raise
                outputs[name], unanswered[name] = "", str(error) if isinstance(error, Unseen) else described(error)
        return outputs, unanswered

    def _run(self, name: str, probe: Probe | ShownText) -> str:
        seconds, self._seconds = self._seconds, SECONDS / 3  # Unless it answers in time.
        if isinstance(probe, ShownText):
            output = self._box.call("guest.widgets.shown_text", patience=seconds, program=probe.program)
        else:
            now = self._fingerprints(self._programs[name], seconds)
            if changed := [each for each in self._programs[name] if now.get(each) != self._sound[each]]:
                raise Unseen(f"it needs {changed[0]}, which has been removed, changed or broken")
            options = {"seconds": seconds, "limit": OUTPUT_BYTES, "root": True}
            done = self._box.call("guest.shell.run", patience=2 * seconds, command=probe.script, **options)
            if done["status"] is None:
                raise Unseen(f"it did not end in {seconds:g} s")
            if done["status"] < 0 or done["status"] == _KILLED:
                raise Unseen("it was killed")
            output = done["output"]
        self._seconds = seconds
        return str(output)

    def _fingerprints(self, programs: list[str], seconds: float = 120) -> dict[str, str]:
        if not programs:
            return {}
        return dict(
            self._box.call("guest.probes.fingerprints", patience=2 * seconds, programs=programs, seconds=seconds)
        )
