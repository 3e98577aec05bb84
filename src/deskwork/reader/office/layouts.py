"""Keep a deck's unused layouts from LibreOffice, which takes longer over one of them than over a slide."""

from pathlib import Path
from xml.etree.ElementTree import tostring
from zipfile import ZipFile

from . import parts

_MOST_BYTES = 50_000_000
"""Unpacked. A larger deck would take longer to copy than it gains."""


def drop_unused(path: Path) -> None:
    """Take them out of their masters' relations. A file that is unusual in any way is left as it is."""
    lighter = path.with_suffix(".lighter")
    with ZipFile(path) as package:
        try:
            changed = _relations_without_unused(package)
        except parts.BROKEN:
            return
        if not changed or sum(each.file_size for each in package.infolist()) > _MOST_BYTES:
            return
        with ZipFile(lighter, "w") as copy:
            for each in package.infolist():
                copy.writestr(each.filename, changed.get(each.filename) or package.read(each))
    lighter.replace(path)


def _relations_without_unused(package: ZipFile) -> dict[str, bytes]:
    slides, masters = (parts.targets(package, "ppt/presentation.xml", kind) for kind in ("slide", "slideMaster"))
    used = {each for slide in slides.values() for each in parts.targets(package, slide, "slideLayout").values()}
    layouts = {master: parts.targets(package, master, "slideLayout") for master in masters.values()}
    every = [layout for own in layouts.values() for layout in own.values()]
    names = {data.get("name") for layout in every for data in parts.xml(package, layout).iterfind("{*}cSld")}
    # LibreOffice numbers the layouts that have no name of their own, so their names would depend on the rest.
    if not used or not used < set(every) or len(names - {None, ""}) < len(every):
        return {}
    changed = {}
    for master, own in layouts.items():
        relations = parts.xml(package, parts.relations_of(master))
        relations[:] = [each for each in relations if each.get("Id") not in own or own[each.attrib["Id"]] in used]
        changed[parts.relations_of(master)] = tostring(relations)
    return changed
