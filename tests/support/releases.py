"""Another release of deskwork, for tests of how its image comes to be built."""

import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import deskwork
from deskwork.box import images


@contextmanager
def release_with_a_new_image(engine, folder):
    """Yields the environment of a copy of deskwork whose image has not been built, and builds with no network."""
    copy = shutil.copytree(Path(deskwork.__file__).parent, folder / "deskwork")
    for recipe, base in (("Containerfile.office", images.ensure(engine).tag), ("Containerfile", images.desktop_tag())):
        (copy / "box/image" / recipe).write_text(f"FROM {base}\nENV N={secrets.token_hex(4)}\n")
    env = {"PYTHONPATH": str(folder)}
    code = "from deskwork.box.images import current_tag, desktop_tag; print(current_tag(), desktop_tag())"
    tags = subprocess.check_output([sys.executable, "-c", code], env=env, text=True).split()
    try:
        yield env
    finally:
        for tag in tags:
            engine.attempt("rmi", "--no-prune", tag)
