"""The guest's own source, kept in memory, so that nothing done to /run/deskwork can break or change it."""

import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType

_FOLDER = Path(__file__).parent
_FILES = {str(path): path.read_bytes() for path in _FOLDER.rglob("*.py")}


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(_FILES[self.path], self.path)


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = _FOLDER.parent.joinpath(*name.split("."))
        for file in (f"{stem}.py", f"{stem}/__init__.py"):
            if file in _FILES:
                return spec_from_file_location(name, file, loader=_Loader(name, file))
        return None


def import_from_memory() -> None:
    """From now on, the guest's modules are loaded as they were when the box started."""
    sys.meta_path.insert(0, _Finder())


def text(module: str) -> str:
    """The source of a module that lies beside this one."""
    return _FILES[str(_FOLDER / f"{module}.py")].decode()
