"""What holds for every office family, at any seed, and shows without a box."""

import os
import subprocess
import sys

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from deskwork.reports.text.catalogue import statistics
from deskwork.suites import office
from deskwork.suites.selection import select
from deskwork.verify import conditions
from deskwork.verify.browsing import Browser

FAMILIES = sorted(
    name.replace("_", "-")
    for name in os.listdir(office.__path__[0])
    if os.path.exists(f"{office.__path__[0]}/{name}/__init__.py")
)
SEEDS = st.integers(1, 10**6)
every_family = pytest.mark.parametrize("family", FAMILIES)


def instances(family, seed):
    return [entry.make(seed) for entry in select([f"office/{family}"])]


def faults(family, seed):
    return [f"{task.id}: {fault.what}" for task in instances(family, seed) for fault in conditions.of_task(task)]


@every_family
@settings(max_examples=1, phases=[Phase.explicit, Phase.generate])
@given(SEEDS)
@example(0)
def test_the_research_is_within_reach_and_has_no_short_cut(family, seed):
    assert faults(family, seed) == []


@pytest.mark.full
@every_family
@settings(max_examples=12, phases=[Phase.generate])
@given(SEEDS)
def test_the_research_at_many_seeds(family, seed):
    assert faults(family, seed) == []


@every_family
def test_links_reach_every_page_and_only_the_dead_ones_fail(family):
    task = instances(family, 3)[1]
    web = Browser(task.sites)
    seen, queue = set(), [site.url("/") for site in web.publications]
    while queue:
        if (url := queue.pop()) not in seen:
            seen.add(url)
            queue += [link for link in web.open(url).links if not link.startswith("mailto:")]
    assert all(url.startswith("https://") for url in seen)
    assert {site.url(path) for site in web.publications for path in site.pages} - seen == set()
    dead = {site.url(path) for site in web.publications for path in site.dead_links}
    assert {url for url in seen if not web.open(url).found} <= dead
    assert not any(web.open(url).found for url in dead)
    for picture in sorted({picture for url in seen for picture in web.open(url).pictures})[:2]:
        assert web.get(picture).content_type == "image/png"


@every_family
def test_instances_differ_in_their_request_and_seeds_in_their_facts(family):
    tasks = instances(family, 0)
    assert len({task.prompt for task in tasks}) == len(tasks) == 5
    assert all(task.domain and 120 <= len(task.prompt.split()) <= 290 for task in tasks)
    (entry,) = select([f"office/{family}/1"])
    assert len({repr(entry.make(seed).leads()) for seed in range(4)}) == 4


LIGHT = """
import sys
from deskwork.suites.selection import select
for entry in select(["office"])[2::5]:
    entry.make(7)
    heavy = {"jinja2", "PIL", "sqlite3", "openpyxl", "docx", "pptx", "reportlab", "numpy"} & set(sys.modules)
    assert not heavy, f"building {entry.id} loaded {heavy}"
"""


def test_building_a_task_loads_no_heavy_library():
    subprocess.run([sys.executable, "-c", LIGHT], check=True)


DIGEST = """
import hashlib, io, sys, zipfile
from deskwork.suites.selection import select
task = select([f"office/{sys.argv[1]}/3"])[0].make(7)
from deskwork.verify.browsing import Browser
web, leads = Browser(task.sites), task.leads()
urls = [web.engine.url("the first best list"), *(lead.url for lead in leads)]
urls += [url for lead in leads for url in lead.pictures][:2]
urls += [site.url(path) for site in web.publications for path in site.pages if not path.endswith(".pdf")]
parts = {"prompt": task.prompt.encode(), **{url: web.get(url).body for url in urls}}
for file in (task.deliverable, *task.files[:3]):
    if zipfile.is_zipfile(content := io.BytesIO(file.read())):  # A package holds the time at which it was saved.
        with zipfile.ZipFile(content) as package:
            parts |= {f"{file.path}/{name}": package.read(name) for name in package.namelist() if "core" not in name}
    else:
        parts[file.path] = content.getvalue()
for name, content in parts.items():
    print(name, hashlib.sha256(content).hexdigest())
"""


@pytest.mark.full
@every_family
def test_another_process_makes_the_same_bytes(family):
    command = [sys.executable, "-c", DIGEST, family]
    first, second = (subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": salt}) for salt in "12")
    assert first.splitlines() == second.splitlines()


def test_the_suite_is_as_wide_as_the_manual_says():
    counts = statistics([entry.make(0) for entry in select(["office"])])
    assert counts["artifacts"] == {"document": 25, "workbook": 45, "deck": 40}
    assert len(counts["domains"]) >= 20
    assert counts["checks"] >= 2700
    assert counts["mechanisms"]["model"] <= counts["checks"] / 10
    assert len(counts["types"]) == 7
