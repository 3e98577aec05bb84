"""Working tasks that `deskwork new` copies for an author to change."""

import re
import shutil
from pathlib import Path
from typing import Literal

from deskwork.errors import BadInput

_HERE = Path(__file__).parent
_NAME = "mine/starter"


def copy(path: Path, kind: Literal["office", "desktop", "project"]) -> Path:
    """Write an office family's folder, or the one file of a desktop task or a project, and return its path."""
    target, single = path.expanduser(), kind != "office"
    if single and target.suffix != ".py":
        target = Path(f"{target}.py")
    name = target.name.removesuffix(".py" * single).lower().replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        hint = (
            "add --desktop or --project for a single file"
            if name.endswith(".py")
            else "use letters, digits and hyphens"
        )
        raise BadInput(f"{target.name!r} cannot name a task: {hint}")
    if target.is_symlink() or (target.exists() and (single or target.is_file() or any(target.iterdir()))):
        raise BadInput(f"{target} already exists: choose another path")
    try:
        (target.parent if single else target).mkdir(parents=True, exist_ok=True)
        for source in [_HERE / f"{kind}.py"] if single else (_HERE / "office").glob("*.py"):
            made = Path(shutil.copyfile(source, target if single else target / source.name))
            made.write_text(made.read_text("utf-8").replace(_NAME, f"mine/{name}"), "utf-8")
    except OSError as error:
        raise BadInput(f"cannot write {target}: {error.strerror}") from None
    return target
