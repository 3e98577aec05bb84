"""The image's two parts, and what it leaves out."""

import json
import secrets

import pytest
from support.cli import attempt, deskwork, in_box, run
from support.releases import release_with_a_new_image

from deskwork.box import images
from deskwork.box.container import Box


def test_only_the_reference_on_the_desktop_suite_does_without_libreoffice(engine, tmp_path):
    with release_with_a_new_image(engine, tmp_path / "release") as env:
        shown = run(tmp_path / "shown", "desktop", "--agent", "reference", env=env)
        assert [each["success"] for each in shown["attempts"]] == [True] * 8
        states = {each["name"]: each["state"] for each in json.loads(deskwork("doctor", "--json", env=env).stdout)}
        assert (states["image"], states["box"]) == ("warning", "ok")
        assert not images.find(engine, shown["run"]["image"])

        command = "soffice --version | grep -q LibreOffice && mkdir Documents/reports"
        other = attempt(tmp_path / "other", "desktop/rename-folder", in_box(command), env=env)
        assert other["success"]
        assert other["image_id"] == images.find(engine, shown["run"]["image"]).id != shown["attempts"][0]["image_id"]


def test_the_reference_without_a_shell_gets_the_guard(engine, tmp_path):
    with release_with_a_new_image(engine, tmp_path / "release") as env:
        assert attempt(tmp_path / "run", "desktop/calculator", "reference", "--routes", "screen", env=env)["success"]


def test_the_panels_icons_are_where_the_image_says(engine):
    command = (
        "cut -d= -f2 .cache/tint2/icon.cache | xargs ls | wc -l; grep -c _item_app /usr/local/share/deskwork/tint2rc"
    )
    with Box(engine) as box:
        assert box.call("guest.shell.run", command=command, seconds=60, limit=9999)["output"] == "7\n7\n"


def test_clean_keeps_both_parts(engine):
    parts = {images.ensure(engine).tag, images.desktop_tag()}
    assert not parts & set(json.loads(deskwork("clean", "--json").stdout)["images"])


@pytest.mark.full
def test_an_image_with_more_packages_gets_what_ours_left_out(engine, tmp_path):
    (tmp_path / "Containerfile").write_text("ARG BOX\nFROM ${BOX}\nUSER root\nRUN install-packages mesa-utils-bin\n")
    image = images.build_on_ours(engine, tmp_path, f"localhost/with-opengl:{secrets.token_hex(6)}")
    try:
        with Box(engine, image_id=image.id) as box:
            command = "eglinfo.* -B -p surfaceless; dpkg --audit; dpkg -s chromium libreoffice-calc | grep ^Status"
            said = box.call("guest.shell.run", command=f"/usr/bin/{command}", seconds=60, limit=9999)["output"]
    finally:
        engine.attempt("rmi", "--no-prune", image.tag)
    assert "llvmpipe" in said
    assert said.count("install ok installed") == 2
