"""What is true of the course and of each lecture. The links themselves are held to `entries`."""

from deskwork.checks.claims.declarations import work_is_about
from deskwork.checks.values import Date, Number
from deskwork.suites.office.reference_list.data import Course
from deskwork.world.facts import Attribute, Facts

_HELD = Attribute("date", "held, took place, given", says="“{subject}” was held on {value}.", low="early", high="late")
_LECTURES = Attribute(
    "lectures",
    "course, term; lectures",
    says="The course has {value} lectures.",
    unless="list*, cover*, these, of the, first, last, link*, other",
)
_DEAD = Attribute("dead links", "dead, broken", says="{value} of these lectures' links are dead.")
_MOVED = "postpon*, moved, resched*, delay*, put off, put back, brought forward, as planned, as timetabled, on schedule"
_REVERTED = "went back, moved back, revert*, restored, after all, briefly, then, first date, original date"


def declare(course: Course) -> Facts:
    facts, moved = Facts(), course.moved
    general = facts.general
    facts.silent_on("exam, exams, examination, compulsory, mandatory, assessed, coursework, guest, livestream*, Zoom")
    given = (each for lecture in course.wanted for each in (*lecture.on_page, *lecture.folded, *lecture.in_handout))
    general.has(_LECTURES, Number(len(course.lectures)))
    general.has(_DEAD, Number(sum(each.state != "live" for each in given)))
    general.holds("The links in bold green belong to more than one lecture.", "green, bold", unless="other*, plain")
    shared = (
        "more than one, two, both, three, several, multiple, twice, again, share*, repeat*, recur*, duplicat*, common, "
        "other lecture*, another lecture, each, also, overlap*, reused, cross*, elsewhere"
    )
    wrong = "favourite*, required, essential, optional, new, last year, carried over, dead, broken"
    facts.key("green", shared, rather_than=wrong, says="Bold green marks only the repeated links, and nothing else.")
    general.holds(
        "None of the links below is broken.",
        "links, link; below, listed, these, here, green; broken, dead, no longer work*, not work*",
        unless="left out, remov*, omit*, exclud*, delet*, drop*, skip* over, no broken, no dead, none, if",
    )
    first, last = (pick(each.number for each in course.wanted) for pick in (min, max))
    spans = ", ".join(f"lectures {n} to {m}" for n in range(1, 9) for m in range(n + 1, 10) if (n, m) != (first, last))
    general.holds(
        f"This list covers lectures {first} to {last} only.", f"list, cover*; {spans}", unless="not, other*, course"
    )
    work_is_about(facts, f"lectures {first} to {last}", [spans])
    work_is_about(facts, "autumn 2026", ("autumn 2025", "autumn 2027", "autumn term 2025", "spring 2026"))
    general.holds("All the material is free.", "subscription*, paywall*, fee, fees, paid, pay")
    general.holds("All the material is for beginners.", "advanced, expert*, postgraduate*")
    general.holds("This is an evening course for adults.", "morning*, afternoon*, daytime, children")
    general.holds("The course ran in autumn 2026.", "spring, summer; term, course, lecture*, 2026", unless="next")
    for lecture in course.lectures:
        about = facts.subject(lecture.title, f"lecture {lecture.number}", kind="lecture")
        planned = [Date(lecture.planned, year_optional=True)] * (lecture is moved)
        about.has(_HELD, Date(lecture.held, year_optional=True), outdated=planned)
        about.holds(f"{lecture.title} took place.", "cancel*, called off, never, did not take place", unless="link*")
        if lecture is moved:
            about.holds(f"{lecture.title} was postponed.", _MOVED, unless="other*, link*")
        else:
            another = f"{moved.title}, lecture {moved.number}, one, another, link*"
            about.holds(f"{lecture.title} was held as planned.", _MOVED, unless=f"{_REVERTED}, {another}")
        if lecture.in_handout:
            about.holds(f"{lecture.title} has a handout.", "handout*; no, not, without", unless="link*")
        else:
            others = (f"{x.title}, lecture {x.number}" for x in course.lectures if x.in_handout)
            about.holds(f"{lecture.title} has no handout.", "handout", unless=", ".join((*others, "any, each")))
    return facts
