"""Transcripts, screens and evidence for the run folders of support.runs."""

import io

from PIL import Image

from deskwork.runs.store.evidence import Collected, CollectedFile
from deskwork.tools.transcript import Action, Transcript


def screen(colour, kind="JPEG"):
    out = io.BytesIO()
    Image.new("RGB", (1280, 800), colour).save(out, kind)
    return out.getvalue()


def record(folder, *actions):
    """Each action is a dict of its fields. Its `picture`, a colour, becomes a screenshot."""
    transcript = Transcript(folder.path)
    transcript.begin()
    for number, given in enumerate(actions, 1):
        fields = {"step": number, "tool": "key", "route": "screen", "arguments": {}, "ok": True, "result": "Done."}
        fields |= {"at_seconds": 3 * number - 1, "model_seconds": 2, "tool_seconds": 1, **given}
        if colour := fields.pop("picture", None):
            suffix, kind = ("png", "PNG") if fields["tool"] in ("screenshot", "zoom") else ("jpg", "JPEG")
            fields["screenshot"] = transcript.add_picture(f"{number:04}.{suffix}", screen(colour, kind))
        transcript.add(Action(**fields))


def hand_in(folder, content=None, name="work.xlsx"):
    """Complete an attempt's evidence, with a deliverable if there is content."""
    file = None if content is None else CollectedFile(name=name, blob=folder.evidence.blobs.add(content))
    folder.evidence.save(Collected(answer="", probes={}, deliverable=file))
