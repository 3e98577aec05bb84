"""What a box needs of this machine, what is missing, and the command that mends it."""

from collections.abc import Iterator
from typing import NamedTuple

from deskwork.box import images
from deskwork.box.container import MEMORY_MB, Box
from deskwork.box.engine import Engine
from deskwork.errors import HarnessError

_READ_LIMIT = "cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null"


class Symptom(NamedTuple):
    name: str
    state: str
    """ok, warning or missing."""
    detail: str
    mend: str = ""


def examine(docker_host: str | None, runtime: str | None) -> Iterator[Symptom]:
    """In order, up to the first thing that is missing, since each needs the one before."""
    try:
        engine = Engine.find(docker_host, runtime)
    except HarnessError:
        mend = "make setup (on Debian or Ubuntu: sudo apt-get install podman runc uidmap mmdebstrap)"
        yield Symptom("engine", "missing", "neither Podman nor a running Docker engine is found", mend)
        return
    status = f"{' '.join(engine.command)} info shows more; on a Mac, start Docker or run: podman machine start"
    try:
        image = images.find(engine, images.current_tag()) or images.find(engine, images.desktop_tag())
    except HarnessError as error:
        yield Symptom("engine", "missing", str(error), status)
        return
    yield Symptom("engine", "ok", engine.output("--version").strip())
    if not image:
        yield Symptom("image", "missing", f"{images.current_tag()} has not been built", "deskwork doctor --build")
        return
    if image.tag == images.current_tag():
        yield Symptom("image", "ok", image.tag)
    else:
        yield Symptom("image", "warning", "its second part will be built when it is needed", "deskwork doctor --build")
    try:
        with Box(engine, image_id=image.id) as box:
            box.call("guest.desktop.start", terminal=True, authority="", search_url="")
            limit = box.call("guest.shell.run", command=_READ_LIMIT, seconds=30, limit=1000)["output"].split()
    except HarnessError as error:
        yield Symptom("box", "missing", str(error), status)
        return
    yield Symptom("box", "ok", "a desktop starts")
    if str(MEMORY_MB << 20) in limit:
        yield Symptom("limits", "ok", f"{MEMORY_MB} MB a box")
    else:
        mend = "use a host with cgroups v2, or run as root; under gVisor, use Docker"
        yield Symptom("limits", "warning", "the engine does not show that it limits a box's memory and processes", mend)
