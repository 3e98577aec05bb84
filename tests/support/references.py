"""The evidence that an office task's reference leaves, made with the reader and no other box."""

import base64
import gzip
import hashlib
import re
from unittest.mock import Mock, patch
from urllib.parse import urljoin

from deskwork.suites.common import research
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.verify.browsing import Browser
from support.layouts import BLOBS, visit


def history(task):
    """Every page is opened, and the leads' searches, pages and pictures come with what was served."""
    web, leads = Browser(task.sites), task.leads()
    served = [url for lead in leads for url in (lead.url, *lead.pictures) if not url.endswith(".pdf")]
    visits = [visit(url, web.get(url).body if url.endswith(".png") else web.get(url).body.decode()) for url in served]
    others = [site.url(path) for site in web.publications for path in site.pages]
    others += [web.engine.url(lead.query, images=lead.images) for lead in leads if lead.query]
    return [*visits, *(Visit(url=url) for url in others)]


def handed_in(task):
    """The reference's files, by path. Its browsing is left out."""
    files = {}
    with patch.object(research, "consult"):
        task.solution(desk := Mock(hand_in=files.__setitem__))
    return files, [call.kwargs["url"] for call in desk.call_args_list if call.args == ("download",)]


def reference_evidence(task, reader):
    files, downloads = handed_in(task)
    name = task.deliverable.path.rpartition("/")[2]
    read = reader.read(files.pop(task.deliverable.path), name)
    original = reader.read_again(task.deliverable.read(), name)
    others = {path.rpartition("/")[2]: file for path, file in ({f.path: f.read() for f in task.files} | files).items()}
    web, trails = Browser(task.sites), [url for lead in task.leads() for url in lead.trail]
    trails += [frame for lead in task.leads() if not lead.url.endswith(".pdf") for frame in _frames(web, lead.url)]
    visits = [*history(task), *(Visit(url=url) for url in (*trails, *downloads))]
    served = {each.body: BLOBS[each.body] for each in visits if each.body}
    return Evidence(
        artifact=read.artifact,
        original=original.artifact,
        probes={probe: _OUTPUTS[probe](others) for probe in task.probes},
        visits=visits,
        blobs={**served, **read.blobs, **original.blobs},
    )


def _frames(web, url):
    return [urljoin(url, each) for each in re.findall(r'<iframe[^>]* src="([^"]+)"', web.get(url).body.decode())]


def _digests(files):
    return "".join(f"{hashlib.sha256(content).hexdigest()}  ./{name}\0" for name, content in files.items())


def _packed(files):
    parts = ((name.encode(), gzip.compress(content, mtime=0)) for name, content in files.items())
    return "".join(" ".join(base64.b64encode(each).decode() for each in pair) + "\n" for pair in parts)


_OUTPUTS = {"Papers": _digests, "Downloads": lambda files: "", "saved pictures": _packed}
