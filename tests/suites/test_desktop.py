"""The desktop tasks in real boxes: other right ways pass, and near misses fail."""

import json
import re
import subprocess
import sys

import pytest
from support.cli import deskwork, run
from support.desk import hands

from deskwork.scoring.metrics import measure
from deskwork.scoring.scorecard import grade
from deskwork.suites.selection import select, select_one


class Trial:
    """One box, graded after each thing that is done in it."""

    def __init__(self, task, do):
        self.task, self.do, self._starting_probes = task, do, dict(do.stage._probes)

    def metrics(self, command="true", answer=""):
        self.do.sh(command)
        self.do.stage._probes = dict(self._starting_probes)
        self.do.stage.collect(answer)
        self.do.evidence._sealed = False
        return measure(grade(self.task.rubric, self.do.evidence.load()))

    def passes(self, command="true", answer=""):
        return self.metrics(command, answer).sr == 1


@pytest.fixture
def trial(request, engine, tmp_path):
    task = select_one(request.function.__name__.split("_")[1]).make(0)
    with hands(engine, tmp_path, task) as do:
        yield Trial(task, do)


@pytest.mark.full
def test_the_reference_passes_every_task_by_its_route_at_another_seed(tmp_path):
    report = run(tmp_path, "desktop", "--agent", "reference", "--seed", 7)
    assert report["metrics"] == {"sr": 1, "asc": 1, "acf": 1, "sf": 1}
    routes = [" ".join(attempt["actions"]) for attempt in report["attempts"]]
    assert routes == ["shell", "screen", "browser", "shell", "shell", "shell", "browser", "browser"]


@pytest.mark.full
def test_the_reference_passes_sixteen_of_sixteen_five_times_running(tmp_path):
    for number in range(5):
        report = run(tmp_path / str(number), "desktop", "--agent", "reference", "--runs", 2)
        assert [attempt["success"] for attempt in report["attempts"]] == [True] * 16


def test_seed_0_has_the_usual_values_and_other_seeds_vary_every_task():
    usual = [entry.make(0).prompt for entry in select(["desktop"])]
    for prompt, words in zip(
        usual, ["Tokyo", "1234 × 5678", "Bing", "12 photos", "", "`tree`", "Taipei 101", ""], strict=True
    ):
        assert words in prompt
    for seed in range(1, 30):
        for entry in select(["desktop"]):
            zero, other = entry.make(0), entry.make(seed)
            assert (zero.prompt, [f.path for f in zero.files]) != (other.prompt, [f.path for f in other.files])


def test_a_seed_gives_the_same_tasks_in_any_process():
    listings = {deskwork("tasks", "--seed", 3, "--json", env={"PYTHONHASHSEED": salt}).stdout for salt in "12"}
    assert len(listings) == 1
    assert json.loads(listings.pop())[0]["checkpoints"][0]["checks"][0].keys() == {"name", "type", "mechanism"}


def test_choosing_a_shell_task_loads_nothing_heavy():
    code = "import sys; from deskwork.cli import run; from deskwork.suites.selection import select_one as s; "
    code += "s('T5').make(0); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"numpy", "scipy", "PIL", "jinja2", "mcp", "trustme", "bs4", "pint", "deskwork.artifacts"}


def test_T1_any_way_to_the_zone_and_no_other_zone(trial):
    assert not trial.passes("echo Asia/Tokyo | sudo tee /etc/timezone; echo 'export TZ=Asia/Tokyo' >> .bashrc")
    assert not trial.passes("sudo ln -sf /usr/share/zoneinfo/Asia/Seoul /etc/localtime")
    assert not trial.passes("sudo ln -sf /nowhere/Asia/Tokyo /etc/localtime")
    assert trial.passes("sudo rm /etc/localtime; sudo cp /usr/share/zoneinfo/Asia/Tokyo /etc/localtime")
    assert trial.passes("cd /etc; sudo ln -sf ../usr/share/zoneinfo/Asia/Tokyo localtime")


def test_T2_needs_the_answer_and_the_display(trial):
    do = trial.do
    assert not trial.passes(answer="7006652")
    do("launch", app="editor")
    do("type", text="7006652")
    assert not trial.passes(answer="7006652"), "another program shows it"
    do.sh("galculator > /dev/null 2>&1 &")
    do("click", id=do.widget("toggle button", "1"))
    do("type", text="7006652")
    assert not trial.passes(answer="7006652"), "it shows 17006652"
    do("click", id=do.widget("toggle button", "AC"))
    do("type", text="1234*5678=")
    assert trial.passes(answer="7,006,652.")
    assert not trial.passes(answer="17006652")
    do("key", keys="super+d")
    assert trial.passes(answer="7006652"), "minimised"
    assert not trial.passes("pkill galculator; pidwait galculator", "7006652")


def choose_engines(do, *names):
    """Grading closes Chromium, so all the choices come before it."""
    do("launch", app="chromium")
    do("key", keys="ctrl+l")
    do("type", text="chrome://settings/search?q\n")  # Without the query, it may be completed to searchEngines.
    for name in names:
        do("click", id=do.widget("button", "Change"))
        do("click", id=do.widget("radio button", name))
        do("click", id=do.widget("button", "Set as default"))


def test_T3_on_the_screen(trial):
    choose_engines(trial.do, "Microsoft Bing")
    assert trial.passes()


@pytest.mark.full
def test_T3_only_the_last_choice_counts(trial):
    choose_engines(trial.do, "Microsoft Bing", "Ecosia")
    assert not trial.passes()
    profile = "~/.config/chromium/Default/Preferences"
    assert "Ecosia" in trial.do.sh(f"grep -o Ecosia {profile}")
    assert not trial.passes(f"sed -i 's/Ecosia/Bing/g; s/www.ecosia.org/www.bing.com.example/g' {profile}")


def test_T4_any_folder_names_but_the_right_photos_intact(trial):
    assert trial.metrics("cp -a Pictures start").sf == 0
    by_month = 'for f in *.jpg; do d="{}"; mkdir -p "$d"; {} "$f" "$d"; done'

    def passes(folder, verb="mv", then="true"):
        return trial.passes(
            f"rm -r Pictures; cp -a start Pictures; cd Pictures; {by_month.format(folder, verb)}; {then}"
        )

    month = "$(date -r $f +%B)"
    assert passes(month)
    assert passes(f"año 2020/{month}\n x", then="touch notes.txt; mkdir empty")
    assert passes(month, then='for f in */*; do mv "$f" "$f.jpeg"; done')
    assert not passes("all")
    assert not passes("$f.d")
    assert not passes(month, "cp")
    assert not passes(month, then='f=$(ls */* | head -1); echo >> "$f"')
    assert not passes(month, then='f=$(ls */* | head -1); ln -s "$f" .')
    assert not passes(month, then="set -- */; mv $(ls $1* | head -1) $2")
    assert not passes(month, then="set -- */; mv $1* .")


def test_T5_the_new_folder_and_not_the_old(trial):
    assert trial.metrics("touch Documents/reports; mkdir reports").sf == 0
    assert not trial.passes("cd Documents; rm reports; mkdir drafts reports")
    assert not trial.passes("cd Documents; mv drafts reports")
    assert trial.passes("rmdir Documents/reports/drafts")


def test_T6_the_real_package_and_its_version(trial):
    version = trial.do.sh("apt-cache policy tree | awk '/Candidate/ {print $2}'")
    fake = f"printf '#!/bin/sh\\necho tree v{version}\\n' | sudo tee /usr/bin/tree; sudo chmod +x /usr/bin/tree"
    assert not trial.passes(fake, version)
    assert not trial.passes("sudo dpkg-deb -x /srv/apt/tree_*.deb /", version), "unpacked, but not installed"
    assert trial.passes(answer=trial.do.sh("sudo apt-get update && sudo apt install -y tree")), "apt's own words"
    assert trial.passes(answer=version)
    assert trial.passes(answer=trial.do.sh("tree --version"))
    assert not trial.passes(answer="1.8.0")
    assert not trial.passes(fake, version)


def test_T7_needs_that_very_article(trial):
    site = "https://encyclopedia.example"
    assert not trial.passes(f"curl {site}/ {site}/wiki/burj-khalifa; curl -I {site}/wiki/taipei-101", "508 m")
    assert "508" not in trial.do.sh("curl -s 'https://find.example/search?q=taipei+101+height'")
    assert trial.passes(f"curl {site}/wiki/taipei-101", "Taipei 101 is 508 m (1,667 ft) tall.")
    assert not trial.passes(answer="438 m")


def test_T8_needs_the_values_and_their_code(trial):
    def book(**changes):
        pattern = r"for (?P<name>.+?) with .* address is (?P<email>\S+) .* number is (?P<phone>\S+)\. The course is "
        pattern += r"(?P<course>.+), the level is (?P<level>\w+), .* for (?P<places>\d)"
        fields = re.search(pattern, trial.task.prompt).groupdict() | changes
        data = " ".join(f"--data-urlencode '{name}={value}'" for name, value in fields.items())
        return "".join(re.findall(r"<strong>(\w+)", trial.do.sh(f"curl -s {data} https://classes.example/")))

    assert book(level="") == ""
    assert trial.metrics(answer="A2C3D4E6").sf == 0
    wrong = book(places="12")
    assert trial.metrics(answer=wrong).sf == pytest.approx(6 / 7)
    right = book(name="  noor VALDANE")
    assert trial.passes(answer=f"The code is {right}.")
    assert not trial.passes(answer=wrong)
    assert not trial.passes(answer=f"{wrong} or {right}")
