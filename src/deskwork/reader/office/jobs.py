"""Open a file with macros and links switched off, and read, draw or convert it."""

import json
from pathlib import Path

from . import Json, Uno, deck, document, layouts, workbook
from .api import CannotRead, UnoError, arguments, filter_data, indexed, points, service
from .formats import FAMILIES, FILTERS
from .pictures import Pictures

_NEVER = 0
_MAX_TEXT = 100_000
_MAX_DESCRIPTION = 50_000_000
_SETTINGS: dict[str, Json] = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": True,
        "BlockUntrustedRefererLinks": True,
    },
    "Common/Save/Document": {"CreateBackup": False},
    "Linguistic/SpellChecking": {"IsSpellAuto": False},
}


def prepare() -> Json:
    for path, values in _SETTINGS.items():
        node = _settings("/org.openoffice.Office." + path)
        for name, value in values.items():
            node.setPropertyValue(name, value)
        node.commitChanges()
    return {"version": _settings("/org.openoffice.Setup/Product").getPropertyValue("ooSetupVersionAboutBox")}


def run(job: str, source: str, out: str, target: str) -> Json:
    path = Path(source)
    family = FAMILIES[path.suffix]
    if (job, path.suffix) == ("read", ".pptx"):
        layouts.drop_unused(path)
    # A hidden workbook is saved without its view, and so without its frozen panes.
    opened = _load(path, hidden=(job, family) != ("convert", "calc"))
    try:
        if family == "calc":
            opened.calculateAll()  # A value that is cached in the file may be missing or false.
        if job == "convert":
            _store(opened, Path(out, "converted" + target), FILTERS.get(target, f"{family}_pdf_Export"))
            return {}
        if family == "writer":
            document.accept_changes(opened)
        if job == "render":
            pdf = path.with_suffix(".pdf")
            options = filter_data(ExportHiddenSlides=True, IsSkipEmptyPages=True, UseTaggedPDF=False)
            opened.storeToURL(pdf.as_uri(), arguments(FilterName=f"{family}_pdf_Export", FilterData=options))
            return {"pdf": str(pdf), "longest_side": _longest_side(opened, family)}
        read = {"writer": document.read, "calc": workbook.read, "impress": deck.read}[family]
        artifact = read(opened, path, Pictures(Path(out)))
        # LibreOffice resolves a relative link against the file's folder, which is no part of what the file says.
        text = _described(artifact).replace(f'"link": "{path.parent.as_uri()}/', '"link": "')
        Path(out, "artifact.json").write_bytes(text.encode(errors="replace"))
        return {}
    finally:
        opened.close(True)


def _described(artifact: Json) -> str:
    """The artifact as JSON, unless grading it would take the harness's memory, or no end of time."""
    if _longest_text(artifact) > _MAX_TEXT:
        raise CannotRead(f"is too large: one cell, paragraph or other text has over {_MAX_TEXT:,} characters")
    text = json.dumps(artifact, ensure_ascii=False, allow_nan=False)
    if len(text) > _MAX_DESCRIPTION:
        raise CannotRead(f"is too large: its text and layout take over {_MAX_DESCRIPTION // 10**6} MB to describe")
    return text


def _longest_text(value: object) -> int:
    if isinstance(value, str):
        return len(value)
    if isinstance(value, dict):
        whole = sum(len(span["text"]) for span in value.get("spans", ()))
        return max(whole, _longest_text(list(value.values())))
    if isinstance(value, list | tuple):
        return max((_longest_text(each) for each in value if isinstance(each, str | dict | list | tuple)), default=0)
    return 0


def _settings(path: str) -> Uno:
    return service("configuration.ConfigurationProvider").createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationUpdateAccess", arguments(nodepath=path)
    )


def _load(path: Path, hidden: bool = True) -> Uno:
    options = arguments(
        Hidden=hidden,
        MacroExecutionMode=_NEVER,
        UpdateDocMode=_NEVER,
    )
    try:
        opened = service("frame.Desktop").loadComponentFromURL(path.as_uri(), "_blank", 0, options)
    except UnoError:
        opened = None
    if opened is None:
        raise CannotRead("is damaged: LibreOffice cannot open it")
    return opened


def _store(opened: Uno, path: Path, filter_name: str) -> None:
    opened.storeToURL(path.as_uri(), arguments(FilterName=filter_name))


def _longest_side(opened: Uno, family: str) -> float:
    pages = indexed(opened.getDrawPages() if family == "impress" else opened.StyleFamilies.getByName("PageStyles"))
    return max(points(max(page.Width, page.Height)) for page in pages)
