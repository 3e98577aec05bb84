"""Which containers and images are deskwork's. Nothing else is ever removed.

Labels alone prove nothing, since copies inherit them. So each label holds the name of the thing that it was put
on, and counts only while the two agree.
"""

import json
import os
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskwork.box import images
from deskwork.box.engine import Engine

BOX = "dev.deskwork.box"
HARNESS = "dev.deskwork.harness"


def labels(name: str) -> list[str]:
    return ["--label", f"{BOX}={name}", "--label", f"{HARNESS}={socket.gethostname()}/{_boot()}/{os.getpid()}"]


def remove_box(engine: Engine, name: str) -> None:
    for box in _boxes(engine, f"{BOX}={name}"):
        engine.attempt("rm", "--force", box["Id"])


def remove_abandoned_boxes(engine: Engine) -> list[str]:
    """Remove the boxes whose harness is gone, and return their names."""
    abandoned = [box for box in _boxes(engine, BOX) if not _in_use(box)]
    for box in abandoned:
        engine.attempt("rm", "--force", box["Id"])
    return [box["Config"]["Labels"][BOX] for box in abandoned]


def remove_old_images(engine: Engine) -> list[str]:
    """Remove the images of other releases that no container uses, and return their tags."""
    listed = engine.output("images", "--filter", f"label={images.LABEL}", "--quiet", "--no-trunc").split()
    current, removed = (images.current_tag(), images.desktop_tag(), images.BASE), []
    for image in _inspect(engine, "image", sorted(set(listed))):
        tag = image["Config"]["Labels"][images.LABEL]
        old = tag in (image["RepoTags"] or []) and tag not in current
        if old and engine.attempt("rmi", tag).returncode == 0:
            removed.append(tag)
    return removed


def _boxes(engine: Engine, label: str) -> Iterator[dict[str, Any]]:
    listed = engine.output("ps", "--all", "--quiet", "--no-trunc", "--filter", f"label={label}").split()
    for box in _inspect(engine, "container", listed):
        if box["Name"].lstrip("/") == box["Config"]["Labels"][BOX]:
            yield box


def _inspect(engine: Engine, kind: str, ids: list[str]) -> list[dict[str, Any]]:
    # One may have gone since it was listed: the engine then fails, but still prints the others.
    return list(json.loads(engine.attempt(kind, "inspect", *ids).stdout or "[]")) if ids else []


def _in_use(box: dict[str, Any]) -> bool:
    host, _, rest = box["Config"]["Labels"].get(HARNESS, "").partition("/")
    boot, _, pid = rest.partition("/")
    if host != socket.gethostname() or not pid.isdigit():
        return bool(box["State"]["Running"])  # Another machine's, on a shared engine.
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return bool(boot == _boot())


def _boot() -> str:
    boot_id = Path("/proc/sys/kernel/random/boot_id")
    return boot_id.read_text().strip() if boot_id.exists() else ""
