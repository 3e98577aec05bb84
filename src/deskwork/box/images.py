"""The box's image: built on first use, and tagged by the content of its recipe. And users' images built on it."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deskwork.box.building import Progress
from deskwork.box.engine import Engine, last_line
from deskwork.errors import BadInput, HarnessError

RECIPE = Path(__file__).with_name("image")
LABEL = "dev.deskwork.image"
"""Its value is the image's own tag. Images built from ours inherit the label, but not the tag."""
REPOSITORY = "localhost/deskwork-box"
BASE = "localhost/deskwork-base:trixie"
REGISTRY_BASE = "debian:trixie-slim"
_BASE_OPTIONS = ("--variant=apt", '--customize-hook=rm -r "$1"/usr/share/locale/* "$1"/usr/share/man/*')


@dataclass(frozen=True)
class Image:
    tag: str
    id: str


@cache
def current_tag() -> str:
    digest = hashlib.sha256()
    for path in _recipe_files():
        digest.update(path.relative_to(RECIPE).as_posix().encode() + b"\0" + path.read_bytes() + b"\0")
    return f"{REPOSITORY}:{digest.hexdigest()[:16]}"


def desktop_tag() -> str:
    """Of the image's first part, which lacks LibreOffice, most fonts and the guard."""
    return f"{current_tag()}-desktop"


def find(engine: Engine, tag: str) -> Image | None:
    """Our image of this tag. Somebody else's image under the same tag is an error, and is left alone."""
    done = engine.inspect_image(tag)
    if done.returncode:
        if any(words in done.stderr.lower() for words in ("no such image", "not known", "no such object")):
            return None
        raise HarnessError(f"{engine.name} does not work: {last_line(done.stderr)}")
    details = json.loads(done.stdout)[0]
    if (details["Config"].get("Labels") or {}).get(LABEL) != tag:
        raise HarnessError(f"the image {tag} was not made by deskwork, which will not use or replace it: untag it")
    return Image(tag, details["Id"].removeprefix("sha256:"))


@cache
def present(engine: Engine) -> Image:
    """The current image. Raises LookupError if the engine lacks it."""
    if image := find(engine, current_tag()):
        return image
    raise LookupError(current_tag())


def ensure(engine: Engine, *, whole: bool = True) -> Image:
    """The current image, built first if the engine lacks it. Progress goes to standard error.

    Unless it has to be `whole`, its first part will do, and is all that is built.
    """
    with suppress(LookupError):
        return present(engine)
    tag, recipe = current_tag() if whole else desktop_tag(), os.open(RECIPE, os.O_RDONLY)
    try:
        fcntl.flock(recipe, fcntl.LOCK_EX)  # Of several commands, or Ray's workers on one node, only one builds.
        if not find(engine, tag):
            print(f"Building the box image {tag}. This takes a minute or two, once.", file=sys.stderr, flush=True)
            # gVisor is for attempts: a build needs the host's network.
            builder = Engine.find() if engine.runtime and engine.name == "podman" else engine
            progress = Progress()
            if not find(builder, desktop_tag()):
                _build(builder, "Containerfile", desktop_tag(), _base(builder, progress), progress)
            if whole:
                _build(builder, "Containerfile.office", tag, desktop_tag(), progress)
    finally:
        os.close(recipe)
    if image := find(engine, tag):
        return image
    raise HarnessError(f"{engine.name} built {tag} but does not list it")


def built_on_ours(engine: Engine, name: str) -> Image:
    """A user's image, as it is now. Raises BadInput unless the engine has it, and it is built on the current image."""
    done = engine.inspect_image(name)
    if done.returncode:
        find(engine, current_tag())  # It raises if the fault is the engine's.
        raise BadInput(f"{engine.name} has no image {name!r}, and deskwork pulls none: `deskwork image` builds one")
    details = json.loads(done.stdout)[0]
    base = (details["Config"].get("Labels") or {}).get(LABEL, "")
    if not base.startswith(f"{REPOSITORY}:"):
        raise BadInput(f"the image {name} is not built on deskwork's: build it FROM {current_tag()}")
    if base != current_tag():
        raise BadInput(f"the image {name} is built on another release's, {base}: build it again FROM {current_tag()}")
    return Image(name, details["Id"].removeprefix("sha256:"))


def build_on_ours(engine: Engine, folder: Path, tag: str) -> Image:
    """Build the folder's Containerfile or Dockerfile, with the current image's name as its argument BOX."""
    recipes = [path for path in (folder / "Containerfile", folder / "Dockerfile") if path.is_file()]
    if not recipes:
        raise BadInput(f"{folder} is not a folder with a Containerfile or a Dockerfile")
    if tag.removeprefix("localhost/").startswith(("deskwork-box", "deskwork-base")):
        raise BadInput(f"--tag {tag} is like the names of deskwork's own images: choose another")
    options = ["--build-arg", f"BOX={ensure(engine).tag}", f"--tag={tag}", f"--file={recipes[0].absolute()}"]
    _shown(engine, "build", *_build_options(engine), *options, str(folder.absolute()))
    return built_on_ours(engine, tag)


def _recipe_files() -> list[Path]:
    return sorted((path for path in RECIPE.rglob("*") if path.is_file()), key=Path.as_posix)


def _base(engine: Engine, progress: Progress) -> str:
    """Debian's base system: made from its packages where `mmdebstrap` can, which needs no registry."""
    if find(engine, BASE):
        return BASE
    if not shutil.which("mmdebstrap"):
        return REGISTRY_BASE
    with tempfile.TemporaryDirectory(prefix="deskwork-") as folder:
        archive = Path(folder, "base.tar")
        progress.say("making Debian's base system")
        if not progress.follow(["mmdebstrap", *_BASE_OPTIONS, "trixie", str(archive)]):
            print(f"mmdebstrap failed, so the base is {REGISTRY_BASE}.", file=sys.stderr, flush=True)
            return REGISTRY_BASE
        _followed(engine, progress, "import", "--change", f"LABEL {LABEL}={BASE}", str(archive), BASE)
    return BASE


def _build(engine: Engine, recipe: str, tag: str, base: str, progress: Progress) -> None:
    with tempfile.TemporaryDirectory(prefix="deskwork-") as folder:
        # A copy with fixed modes, so that the image does not depend on the umask of the checkout.
        context = Path(shutil.copytree(RECIPE, Path(folder, "recipe")))
        for path in context.rglob("*"):
            path.chmod(0o755 if path.is_dir() else 0o644)
        options = [*_build_options(engine), "--build-arg", f"BASE={base}"]
        if engine.name == "podman":  # Otherwise it saves every step, and builds one stage at a time.
            options += ["--layers=false", "--jobs=2"]
        names = ["--label", f"{LABEL}={tag}", "--tag", tag, "--file", str(context / recipe)]
        progress.say("reading Debian's lists of packages")
        _followed(engine, progress, "build", *options, *names, str(context))


def _build_options(engine: Engine) -> list[str]:
    return ["--network", "host", *engine.ulimits(), "--force-rm"]


def _followed(engine: Engine, progress: Progress, *arguments: str) -> None:
    if not progress.follow([*engine.command, *arguments]):
        raise HarnessError(f"the image could not be built: see the output of `{engine.name} {arguments[0]}` above")


def _shown(engine: Engine, *arguments: str) -> None:
    if subprocess.run([*engine.command, *arguments], stdin=subprocess.DEVNULL, stdout=2).returncode:
        raise HarnessError(f"the image could not be built: see the output of `{engine.name} {arguments[0]}` above")
