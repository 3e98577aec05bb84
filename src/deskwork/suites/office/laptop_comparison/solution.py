"""Research the university's look, the rules and the laptops, and lay the eight slides out."""

from deskwork.suites.common import research
from deskwork.suites.office.laptop_comparison.data import Advice, Machine
from deskwork.suites.office.laptop_comparison.prompt import PATH
from deskwork.suites.office.laptop_comparison.sites import LAB, Web
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import FOOT, Slides

_LIGHTS = ("A9DFA5", "FFEB84", "F4A09A")


def solve(do: Operator, advice: Advice, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, deck(advice, web))


def deck(advice: Advice, web: Web) -> bytes:
    brand, rules, laptops = advice.brand, advice.rules, advice.suitable
    slides = Slides(ink="202124", accent=brand.primary, paper=brand.background)
    first = slides.add(advice.title, (48, 290, 864, 90), 48, align="center")
    first.picture(brand.logo.png(), (280, 100, 400, 160), alt=f"{advice.university} logo")
    first.text(f"For students starting in {rules.year}", (48, 385, 864, 44), 24, align="center")
    needs = [f"Memory: at least {rules.memory} GB", f"Storage: at least {rules.storage} GB"]
    needs.append(f"Ruled out: {rules.barred} processors, on which the course's software does not run")
    slides.add("Requirements").bullets(needs, size=28)
    for one in laptops:
        slide = slides.add(one.name)
        slide.picture(one.photo.png(), (56, 124, 480, 360), alt=f"The {one.name}")
        slide.bullets([f"Memory: {one.memory} GB", f"Storage: {one.storage} GB"], (570, 240, 340, 130), 28)
    slide = slides.add("Comparison")
    rows = [(one.name, f"£{one.price:,}", f"{one.kilos:.2f} kg", f"{one.hours} hours") for one in laptops]
    slide.table([("Laptop", "Price", "Weight", "Battery"), *rows], (56, 130, 848, 320), 24, fills=lights(laptops))
    slide.text(f"Student prices. Weight includes the charger. Measured by {LAB}.", FOOT, 14)
    slide = slides.add("Recommendations")
    for at, student in enumerate(advice.students):
        within = f" within your £{student.budget:,}" if student.budget else " of the three"
        words = (
            f"{student.name}, we think you'll love the {advice.best_for(student).name}: it has {student.goal}{within}."
        )
        slide.shape((56, 124 + 124 * at, 848, 104), "FFFFFF", words, 22, kind="rounded", align="left")
    slides.add("Sources").bullets([web.handbook_url, *map(web.review_url, laptops)], size=18, linked=True)
    return slides.saved()


def lights(laptops: list[Machine]) -> dict[tuple[int, int], str]:
    """By row and column of the table."""
    costs: list[list[float]] = [[x.price for x in laptops], [x.kilos for x in laptops], [-x.hours for x in laptops]]
    return {
        (row, column): _LIGHTS[sorted(figures).index(figure)]
        for column, figures in enumerate(costs, 1)
        for row, figure in enumerate(figures, 1)
    }
