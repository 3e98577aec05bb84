"""The optional libraries: whether an extra is installed, and new enough."""

from functools import cache

from deskwork.errors import BadInput


def require(extra: str, user: str, error: type[Exception] = BadInput) -> None:
    """Raise `error` unless the extra's libraries are installed in versions that work. `user` is what needs them."""
    if fault := _fault(extra):
        raise error(
            f"{user} needs the extra `{extra}`, and {fault}: "
            f"in deskwork's checkout, run `make setup EXTRAS={extra}` or `pip install '.[{extra}]'`"
        )


def unusable(extra: str, user: str, cause: ImportError) -> BadInput:
    """The error for an extra that passed `require` and yet cannot be imported, as when a part of it is missing."""
    return BadInput(
        f"{user} needs the extra `{extra}`, which cannot be loaded ({' '.join(str(cause).split())}): "
        f"in deskwork's checkout, run `make setup EXTRAS={extra}` or `pip install --upgrade '.[{extra}]'`"
    )


@cache
def _fault(extra: str) -> str | None:
    from importlib import metadata

    from packaging.requirements import Requirement

    installed = next(iter(metadata.distributions(name="deskwork")), None)  # None if it is only on PYTHONPATH.
    for wanted in map(Requirement, (installed and installed.requires) or ()):
        if wanted.marker and wanted.marker.evaluate({"extra": extra}) and not wanted.marker.evaluate({"extra": ""}):
            try:
                found = metadata.version(wanted.name)
            except metadata.PackageNotFoundError:
                return f"{wanted.name} is not installed"
            if not wanted.specifier.contains(found, prereleases=True):
                return f"{wanted.name} {found} is too old for it ({wanted.specifier})"
    return None
