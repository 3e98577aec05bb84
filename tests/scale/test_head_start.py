"""The box that a run starts before it knows its tasks."""

import os
import subprocess
from functools import partial

import pytest
from support.cli import DESKWORK
from support.namespaces import boxes_of

from deskwork.box import head_start, images
from deskwork.box.container import Box
from deskwork.box.guest import DEFAULT_SCREEN, Size
from deskwork.errors import HarnessError


@pytest.mark.parametrize(
    ("screen", "terminal", "is_used"),
    [(DEFAULT_SCREEN, True, True), (Size(1024, 768), True, False), (DEFAULT_SCREEN, False, False)],
)
def test_the_spare_box_serves_once_and_only_as_the_usual_desktop(engine, screen, terminal, is_used):
    images.ensure(engine)
    new_box = partial(head_start.new_box, engine, None, screen, terminal=terminal)
    with head_start.spare_box():
        spare = head_start._spares[0].result()
        with new_box() as first, new_box() as second:
            assert (first is spare, second is spare) == (is_used, False)
            first.call("guest.desktop.start", terminal=terminal, authority="", search_url="", screen=screen)
            shown = first.call("guest.shell.run", command="pgrep -a Xvfb; xrandr", seconds=30, limit=999)["output"]
            assert (shown.count("Xvfb"), f"{screen}x24" in shown, "240.00*" in shown) == (1, True, True)
    assert spare.name not in boxes_of(engine, os.getpid())


def test_a_desktop_that_has_begun_with_a_terminal_never_passes_for_one_without(engine):
    with Box(engine) as box:
        box.call("guest.desktop.begin")
        with pytest.raises(HarnessError):
            box.call("guest.desktop.start", terminal=False, authority="", search_url="")


def test_a_run_that_is_refused_leaves_no_box(engine, tmp_path):
    with subprocess.Popen([DESKWORK, "run", "no-such-task", "--agent", "idle"], cwd=tmp_path) as harness:
        assert harness.wait() == 2
    assert not boxes_of(engine, harness.pid)
