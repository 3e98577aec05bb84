"""The XML parts of an Office package, for the few facts that LibreOffice drops as it loads them."""

import posixpath
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZipFile

BROKEN = (LookupError, ValueError, ParseError)
"""What following a broken chain of parts raises."""


def xml(package: ZipFile, part: str) -> Element:
    return fromstring(package.read(part))


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels"


def targets(package: ZipFile, part: str, kind: str = "") -> dict[str, str]:
    """The parts that this one refers to, or those of one kind, by the id of each relation."""
    folder = posixpath.dirname(part)
    return {
        each.attrib["Id"]: posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/")
        for each in xml(package, relations_of(part))
        if not kind or each.attrib["Type"].endswith(f"/{kind}")
    }


def relation(element: Element) -> str:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items() if "}" in name}["id"]


def sheets(package: ZipFile) -> list[str]:
    """The parts of a workbook's sheets, in their order."""
    found = targets(package, "xl/workbook.xml")
    return [found[relation(sheet)] for sheet in xml(package, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")]
