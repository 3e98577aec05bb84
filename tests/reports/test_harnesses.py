"""Reports of runs that kept skills, used two models, reached another web, or were made elsewhere."""

import json

from support.cli import deskwork
from support.runs import tried, write_run

from deskwork.reports.analysis.comparison import compare
from deskwork.reports.analysis.summary import Summary
from deskwork.runs.store.records import Seconds, Usage


def changed(run, elsewhere=False, **options):
    options = run.info.options.model_copy(update=options)
    run.folder.save(run.info.model_copy(update={"options": options, "elsewhere": elsewhere}))
    return Summary.of(run.folder)


def test_a_lucky_attempt_that_is_replayed_is_one_sample(tmp_path):
    before = write_run(tmp_path / "a", {"desktop/one": ["f"] * 10, "desktop/two": ["f"] * 10})
    after = write_run(tmp_path / "b", {"desktop/one": ["p"] * 10, "desktop/two": ["f"] * 10})
    once = write_run(tmp_path / "c", {"desktop/one": ["p"], "desktop/two": ["f"]})
    assert compare(before, after).verdict == "better"
    kept = changed(after, keep_skills=True)
    found = compare(before, kept)
    assert (found.verdict, found.measures["sr"].change, found.needed) == ("unclear", 0.5, None)
    assert "--keep-skills (off, on)" in " ".join(found.warnings)
    assert kept.analysis.overall.metrics == once.analysis.overall.metrics != after.analysis.overall.metrics
    assert "No change was seen" not in deskwork("compare", tmp_path / "a", tmp_path / "b").stdout


def test_skills_that_help_at_many_tasks_are_shown_to(tmp_path):
    def attempts(*calls):
        return {f"desktop/t{n}": [tried("p", model_calls=each + n) for each in calls] for n in range(8)}

    before, after = write_run(tmp_path / "a", attempts(5, 5)), write_run(tmp_path / "b", attempts(5, 1))
    assert compare(before, changed(after, keep_skills=True), "model_calls").verdict == "better"


def test_first_and_later_attempts_are_summed_over_the_same_tasks(tmp_path):
    def one(verdict, experience, calls):
        return tried(verdict, experience=experience, model_calls=calls)

    attempts = {
        "desktop/a": [one("p", "first", 4), one("p", "replayed", 1), one("f", "replayed", 3)],
        "desktop/b": [one("f", "first", 8), one("p", "replayed", 1)],
        "desktop/c": [one("f", "first", 100)],
    }
    cohorts = write_run(tmp_path, attempts).analysis.by_experience
    assert [(c.experience, c.attempts, c.means["sr"], c.means["model_calls"]) for c in cohorts if c.task == "all"] == [
        ("first", 2, 0.5, 6),
        ("replayed", 3, 0.75, 1.5),
    ]


def test_a_role_that_had_no_part_counts_as_nothing_and_an_unknown_cost_stays_unknown(tmp_path):
    def used(cost):
        return Usage(model="m", calls=2, seconds=4, wait_seconds=0, tokens=10, cached_tokens=0, cost_usd=cost)

    attempts = [tried("p", roles={"main": used(None), "step": used(1)}), tried("p", roles={"main": used(None)})]
    main, step = write_run(tmp_path, {"desktop/a": attempts}).analysis.roles
    assert [(use.means["seconds"], use.means["cost_usd"]) for use in (main, step)] == [(4, None), (2, 0.5)]


def test_only_the_switches_that_both_agents_have_are_named(tmp_path):
    outside, tree, both = (write_run(tmp_path / name, {"desktop/a": ["p"]}) for name in "abc")
    tree, both = changed(tree, observe="tree"), changed(both, observe="both", screenshot_width=1024)
    assert compare(outside, both).warnings == ()
    assert compare(tree, both).warnings == (
        "The runs differ in --observe (tree, both), so a change may be its effect.",
    )


def test_other_webs_are_labelled_and_warned_of(tmp_path):
    frozen, live, recorded = (
        changed(write_run(tmp_path / name, {"desktop/a": ["p"]}), web=name) for name in ("frozen", "live", "old.warc")
    )
    assert [run.labels for run in (frozen, live, recorded)] == [[], ["live web"], ["recorded web"]]
    assert compare(frozen, frozen).warnings == ()
    assert "webs differ (live, old.warc)" in compare(live, recorded).warnings[0]
    assert "may have changed" in compare(live, live).warnings[0]


def test_work_made_elsewhere_has_unknown_time_and_names_what_is_missing(tmp_path):
    unknown = {"seconds": Seconds(total=None, model=None, tools=None, harness=None), "steps": None, "actions": None}
    attempts = {"desktop/a": [tried("p", **unknown)], "desktop/b": [tried("f", status="missing", **unknown)]}
    away = changed(write_run(tmp_path / "away", attempts), elsewhere=True)
    here = write_run(tmp_path / "here", {"desktop/a": ["p"], "desktop/b": ["p"]})
    printed = deskwork("report", tmp_path / "away", "--html", tmp_path / "page.html").stdout
    for text in (printed, (tmp_path / "page.html").read_text()):
        assert "Nothing was handed in for 1 task, scored as 0: desktop/b." in text
        assert "0.0 s" not in text
    report = json.loads(deskwork("report", tmp_path / "away", "--json").stdout)
    assert (report["missing"], report["metrics"]["sr"]) == (["desktop/b"], 0.5)
    assert report["labels"] == ["made elsewhere", "unconfined"]
    found = compare(here, away)
    assert (found.measures["seconds"].tasks, "made elsewhere" in found.warnings[0]) == (0, True)
