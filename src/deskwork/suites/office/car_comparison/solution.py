"""Research the four cars, and lay the slides out."""

from deskwork.suites.common import research
from deskwork.suites.office.car_comparison.data import Comparison
from deskwork.suites.office.car_comparison.prompt import PATH
from deskwork.suites.office.car_comparison.sites import CLUB, Web
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import Slides

_NAVY, _PALE = "14304F", "EEF2F7"


def solve(do: Operator, cars: Comparison, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, deck(cars, web))


def deck(cars: Comparison, web: Web) -> bytes:
    slides, subject = Slides(accent=_NAVY), cars.subject
    first = slides.add(subject.kind.capitalize(), (72, 160, 816, 100), 56, background=_NAVY, colour="FFFFFF")
    first.text(f"The {CLUB}'s shortlist for {cars.year}", (72, 270, 816, 44), 26, colour=_PALE)
    first.text(web.shortlist_url, (72, 460, 816, 32), 16, colour=_PALE)
    for car in cars.ordered(cars.shortlist):
        slide = slides.add(car.name, (17, 8, 900, 56), 32)
        slide.picture(car.photo.png(), (24, 68, 642, 428), alt=f"The {car.name} in {subject.paint}")
        figures = [(each.measure.name.capitalize(), each.measure.shown(each.measured)) for each in car.results]
        for at, (label, figure) in enumerate([("Price on the road", f"£{car.price:,}"), *figures]):
            slide.shape((686, 68 + 110 * at, 250, 98), _PALE)
            slide.text(label, (696, 78 + 110 * at, 230, 30), 17)
            slide.text(figure, (696, 108 + 110 * at, 230, 48), 30, bold=True)
        slide.text(f"Road test: {web.test_url(car)}", (17, 502, 900, 28), 13, linked=True)
    best = [(measure.name.capitalize(), cars.best(measure).name) for measure in subject.measures]
    slides.add("Winners").table([("Category", "Best car"), ("Price", cars.cheapest.name), *best], size=24)
    return slides.saved()
