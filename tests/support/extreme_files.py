"""Seeded ways to put extreme values and structures into the markup of a real office file."""

import io
import re
import zipfile
from xml.sax.saxutils import escape

from support.extremes import LINKS, odd_text, pictures
from support.office_files import repacked

_CONTENT = re.compile(
    r"document\.xml|sheet\d+\.xml|slides/(_rels/)?slide|chart\d+\.xml|drawing\d+\.xml|Strings|xl/styles"
)
_VALUES = ("0", "-1", "1E+308", "-1E+308", "1E+999", "NaN", "INF", "5E-324", "2958466", "-700000", "9" * 400, "")
_LENGTHS = ("0", "1", "-1", "65535", "2147483647", "-2147483648", "9" * 12, "-" + "9" * 12, "9" * 19)
_PARTS = (
    "row|c|w:p|w:r|w:tr|w:tc|w:tbl|w:drawing|p:sp|p:pic|a:p|a:tr|a:tc|a:xfrm|(?:c:)?(?:ser|cat|val|catAx|valAx|title)"
)


def odd_file(content, chance):
    """The package with one kind of thing changed in some of its parts."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        names = sorted(package.namelist())
    media = [name for name in names if "/media/" in name]
    if media and chance.random() < 0.1:
        return repacked(content, {name: chance.choice([None, b"", *pictures().values()]) for name in media})
    pattern, change = chance.choice(
        [
            (r"(?<=<v>)[^<]*|(?<=<c:v>)[^<]*", lambda old: chance.choice(_VALUES)),
            (r'(?<==")-?\d+(\.\d+)?(?=")', lambda old: chance.choice(_LENGTHS)),
            (r"(?<=>)[^<]+(?=</(?:\w:)?t>)", lambda old: _markup(odd_text(old, chance))),
            (r'(?<=Target=")https?:[^"]*', lambda old: _markup(chance.choice(LINKS))),
            (
                r"(?<=>)[^<]+(?=</(?:c:)?f>)",
                lambda old: chance.choice(["1/0", "1E308*10", "A1:XFD1048576", "Gone!A1", ""]),
            ),
            (rf"(?s)<({_PARTS})(?: [^>]*)?(?<!/)>.*?</\1>", lambda old: old * chance.choice([0, 0, 2, 20])),
        ]
    )
    share = chance.choice([0.03, 0.2, 1])

    def changed(part):
        markup = re.sub(pattern, lambda found: change(found[0]) if chance.random() < share else found[0], part.decode())
        return markup.encode()

    odd = {name: changed for name in names if _CONTENT.search(name) and chance.random() < 0.8}
    made = repacked(content, odd)
    return made if _differs(made, content) else odd_file(content, chance)


def _markup(text):
    return escape(text.replace("\0", ""), {'"': "&quot;"})


def _differs(one, other):
    first, second = (zipfile.ZipFile(io.BytesIO(each)).infolist() for each in (one, other))
    return [part.CRC for part in first] != [part.CRC for part in second]
