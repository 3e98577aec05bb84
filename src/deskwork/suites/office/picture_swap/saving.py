"""Whether the old pictures were saved. A picture is known by its looks, since an editor may encode it anew."""

import base64
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from deskwork.checks.base import Check, check, counted, expect, quote
from deskwork.checks.pictures.match import Bitmap, same
from deskwork.scoring.rubric import Finding
from deskwork.suites.office.picture_swap.data import Swap
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Probe

PROBE = "saved pictures"
_MOST_BYTES = 16 << 20


def probe(folder: str) -> Probe:
    """A line for each file: its name and its compressed content, both in Base64."""
    each = 'printf %s "${1##*/}" | base64 -w0; printf " "; gzip -nc "$1" | base64 -w0; echo'
    return Probe(f"find {folder}/ -maxdepth 1 -type f -size -16M -exec sh -c '{each}' - {{}} \\; 2>/dev/null | sort")


def saved(swaps: Sequence[Swap], swap: Swap) -> Check:
    @check(f"The old picture of slide {swap.slide} is in the folder", "structural", "tolerance")
    def test(evidence: Evidence) -> Finding:
        names, count = _copies(evidence, swaps, swap), len(list(_files(evidence)))
        wanted = f"a copy of slide {swap.slide}'s old picture"
        return expect(bool(names), wanted, quote(names[0]) if names else f"none among {counted(count, 'files')}")

    return test


def named_for_slides(swaps: Sequence[Swap]) -> Check:
    @check("The saved pictures are named for their slides", "structural", "exact")
    def test(evidence: Evidence) -> Finding:
        copies = {swap.slide: names for swap in swaps if (names := _copies(evidence, swaps, swap))}
        for slide, names in copies.items():
            if not any(re.match(rf"slide[-_ ]?0?{slide}(\.[a-z.]+)?$", name, re.IGNORECASE) for name in names):
                return expect(False, f"a name such as slide-{slide}.png", quote(names[0]))
        return expect(bool(copies), "saved pictures", f"{len(copies)} so named" if copies else "none")

    return test


def _copies(evidence: Evidence, swaps: Sequence[Swap], swap: Swap) -> list[str]:
    original, others = Bitmap.of(swap.original.png()), {each.original.png() for each in swaps if each is not swap}
    return [name for name, content in _files(evidence) if content not in others and same(Bitmap.of(content), original)]


def _files(evidence: Evidence) -> Iterator[tuple[str, bytes]]:
    for line in evidence.probes.get(PROBE, "").splitlines():
        # A probe's output has a limit, which may cut the last line short.
        with suppress(ValueError, zlib.error):
            name, packed = map(base64.b64decode, line.split(" "))
            yield name.decode(errors="replace"), zlib.decompressobj(wbits=31).decompress(packed, _MOST_BYTES)
