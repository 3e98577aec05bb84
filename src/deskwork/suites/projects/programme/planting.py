"""Two timetables are planted, before and after the late changes. Each constraint is then drawn to fit them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from deskwork.suites.projects.programme.conference import (
    BOOKED,
    PUBLISHED,
    Cell,
    Conference,
    Guest,
    Limit,
    Obstacle,
    Place,
    Room,
    Source,
    Talk,
    Vacancy,
    places,
)
from deskwork.suites.projects.programme.phrasing import Pattern, patterns
from deskwork.suites.projects.programme.settings import OPENERS, ROOMS, STARTS, STRANDS, Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps.mail import Contact

RESERVES = 5
"""In each strand."""
_TRIES = 12


class Planter:
    def __init__(self, world: World, setting: Setting, people: Iterator[Contact]) -> None:
        self.world, self.size, self.people = world, world.size, people
        names = world.sample(ROOMS, self.size["rooms"])
        seats = world.sample(range(40, 200, 10), len(names))
        rooms = {name: Room(each, world.sample(setting.kit, 2)) for name, each in zip(names, seats, strict=True)}
        self.it = Conference(setting, self.size["days"], self.size["sessions"], dict(sorted(rooms.items())))
        self.strands = world.sample(STRANDS, self.size["strands"])
        self.titles = [f"{opener} {subject}" for opener, subject in product(OPENERS, setting.subjects)]
        world.shuffle(self.titles)
        self.refs = world.sample(range(100, 1000), len(self.titles))
        self.patterns = patterns(self.it.days)
        self.first: dict[str, Place] = {}
        """The timetable before anything has changed."""

    def plant(self) -> Conference:
        """The whole conference."""
        spare = self._sessions()
        self._vacancies()
        self._obstacles(spare)
        moved = self._swaps()
        self._couple()
        self._needs()
        self._limits(moved)
        for _ in range(self.size["not accepted"]):
            self._talk(self.world.choice(self.strands)).status = "Not accepted"
        return self.it

    def _talk(self, strand: str) -> Talk:
        ref, needs = f"S{self.refs.pop()}", self.world.sample(self.it.setting.kit, self.world.randint(0, 1))
        talk = Talk(ref, self.titles.pop(), strand, [next(self.people)], "Accepted", self.world.randint(20, 90), needs)
        self.it.talks[ref] = talk
        return talk

    def _sessions(self) -> list[Cell]:
        """Spread them over the half-days. Returns the cells that are left."""
        world, it = self.world, self.it
        halves = world.sample(range(2 * it.days), 2 * it.days)
        rooms = [world.sample(list(it.rooms), len(it.rooms)) for _ in halves]
        cells = [Cell(half, rooms[half][turn]) for turn in range(len(it.rooms)) for half in halves]
        for at, cell in enumerate(cells[: it.sessions]):
            strand = self.strands[at * len(self.strands) // it.sessions]
            self.first |= {self._talk(strand).ref: place for place in places(cell)}
        return world.sample(cells[it.sessions :], len(cells) - it.sessions)

    def _vacancies(self) -> None:
        world, it = self.world, self.it
        events = [PUBLISHED] * self.size["late withdrawals"] + [BOOKED] * self.size["early withdrawals"]
        for at, strand in enumerate(world.sample(self.strands, len(self.strands))):
            accepted = [each for each in it.talks.values() if each.strand == strand]
            ranked = [self._talk(strand) for _ in range(RESERVES)]
            for talk, merit in zip(ranked, sorted(world.sample(range(12, 60), RESERVES), reverse=True), strict=True):
                talk.status, it.merit[talk.ref] = "Reserves", merit
            if at < len(events):
                gone = at % 2
                taker = gone + min(self.size["declines"], (at + 1) % 3)
                rival = ranked[taker + 1] if at < self.size["ties"] else None
                it.merit |= {rival.ref: it.merit[ranked[taker].ref]} if rival else {}
                it.vacancies.append(
                    Vacancy(world.choice(accepted), events[at], ranked[:gone], ranked[gone : taker + 1], rival)
                )
        it.provisional = self._refilled(self.first, BOOKED)
        it.final = self._refilled(it.provisional, PUBLISHED)

    def _refilled(self, plan: dict[str, Place], event: str) -> dict[str, Place]:
        takers = {each.withdrawn.ref: each.offered[-1].ref for each in self.it.vacancies if each.arrives == event}
        return {takers.get(ref, ref): place for ref, place in plan.items()}

    def _obstacles(self, spare: list[Cell]) -> None:
        world, it = self.world, self.it
        used = list(dict.fromkeys(place.cell for place in self.first.values()))
        for cell in world.sample(used, self.size["late closures"]):
            moves = dict(zip(places(cell), places(spare.pop()), strict=True))
            it.final = {ref: moves.get(place, place) for ref, place in it.final.items()}
            it.obstacles.append(Obstacle(cell, "closure", arrives=PUBLISHED))
        it.holds = [spare.pop() for _ in range(self.size["holds"])]
        for at in range(self.size["notices"]):
            if at % 3 == 2:
                cell = world.choice(used)
                it.obstacles.append(Obstacle(cell, "outage", world.choice(it.rooms[cell.room].kit)))
            else:
                it.obstacles.append(
                    Obstacle(spare.pop(), "closure", first_planned=world.choice(used) if at % 3 else None)
                )
        it.obstacles += (Obstacle(cell, "booking") for cell in spare[: max(1, len(spare) // 2)])

    def _swaps(self) -> list[Talk]:
        """Late changes ripple through a strand. Returns the talks whose speakers' plans change."""
        it = self.it
        changing = self.world.sample(self._standing(), self.size["late changes"])
        for talk in (*(each.offered[-1] for each in it.vacancies if each.arrives == PUBLISHED), *changing):
            here = it.final[talk.ref]
            others = [ref for ref in it.final if it.talks[ref].strand == talk.strand and ref != talk.ref]
            other = self.world.choice([ref for ref in others if it.final[ref].cell != here.cell] or others)
            it.final[talk.ref], it.final[other] = it.final[other], here
        return changing

    def _standing(self) -> list[Talk]:
        return [self.it.talks[ref] for ref in self.first if ref in self.it.final]

    def _couple(self) -> None:
        it = self.it
        for one, other in self._pairs(self.size["shared speakers"], it.can_attend_both):
            other.speakers.append(one.speakers[0])
        it.orders += self._pairs(self.size["sequels"], it.precedes)
        settled = [each for each in self._standing() if it.final[each.ref].cell.half == self.first[each.ref].cell.half]
        for talk in self.world.sample(settled, min(len(settled), self.size["guests"])):
            it.guests.append(Guest(next(self.people), talk, it.final[talk.ref].cell.half))

    def _pairs(self, count: int, fits: Callable[[Place, Place], bool]) -> list[tuple[Talk, Talk]]:
        """Up to so many, each as close in time as a few draws give. No talk is twice the first, or the second."""
        it, standing = self.it, self._standing()
        seconds, pairs = self.world.sample(standing, len(standing)), list[tuple[Talk, Talk]]()
        for one in self.world.sample(standing, len(standing)):
            drawn = self.world.sample(seconds, min(_TRIES, len(seconds)))
            fitting = [
                (abs(it.final[each.ref].time - it.final[one.ref].time), at)
                for at, each in enumerate(drawn)
                if all(fits(plan[one.ref], plan[each.ref]) for plan in (it.provisional, it.final))
            ]
            if fitting and len(pairs) < count:
                pairs.append((one, drawn[min(fitting)[1]]))
                seconds.remove(pairs[-1][1])
        return pairs

    def _spots(self, talk: Talk) -> list[Place]:
        return [plan[talk.ref] for plan in (self.first, self.it.provisional, self.it.final) if talk.ref in plan]

    def _needs(self) -> None:
        world, it = self.world, self.it
        for talk in (each for each in it.talks.values() if self._spots(each)):
            cells = [each.cell for each in self._spots(talk)]
            seats = min(it.rooms[cell.room].seats for cell in cells)
            talk.audience = seats - world.choice([world.randint(0, 9), world.randint(10, seats - 15)])
            kits = [it.kit(cell) for cell in cells]
            common = [each for each in it.setting.kit if all(each in kit for kit in kits)]
            talk.needs = world.sample(common, min(len(common), world.randint(0, 1)))

    def _limits(self, changing: Sequence[Talk]) -> None:
        world, it = self.world, self.it
        times: dict[Contact, set[int]] = {}
        for talk in (each for each in it.talks.values() if self._spots(each)):
            for person in talk.speakers:
                times.setdefault(person, set()).update(each.time for each in self._spots(talk))
        standing = [each.speakers[0] for each in self._standing()]
        writers = world.sample(standing, self.size["letters"] + self.size["early changes"])
        replaced = writers[: self.size["letters"] : 2]
        for talk in (it.talks[ref] for ref in self.first):
            if (person := talk.speakers[0]) in replaced:
                stale = world.choice(
                    [each for each in self.patterns if not each.times & times[person]] or self.patterns
                )
                self._limit(person, times[person], source="mail", replaces=world.choice(stale.ways))
            else:
                self._limit(person, times[person])
        for at, person in enumerate(writers):
            if person not in replaced:
                self._limit(person, times[person], source="mail", arrives=BOOKED * (at >= self.size["letters"]))
        for taker in (each.offered[-1] for each in it.vacancies):
            self._limit(taker.speakers[0], times[taker.speakers[0]], source="answer", arrives=f"offer {taker.ref}")
        for talk in changing:
            person = talk.speakers[0]
            final = {place.time for ref, place in it.final.items() if person in it.talks[ref].speakers}
            self._limit(person, final, it.provisional[talk.ref].time, source="mail", arrives=PUBLISHED)

    def _limit(
        self,
        person: Contact,
        times: set[int],
        without: int = -1,
        *,
        source: Source = "form",
        arrives: str = "",
        replaces: str = "",
    ) -> None:
        """Add one that allows these times, and if it can, not that one. Of a few, the tightest is taken.

        A further one must rule out more, or it would read as a correction. If none does, there is none.
        """
        fitting = [each for each in self.patterns if times <= each.times]
        if earlier := [each.times for each in self.it.limits if each.person == person]:
            fitting = [each for each in fitting if not frozenset.intersection(*earlier) <= each.times]
            if not fitting:
                return
        fitting = [each for each in fitting if without not in each.times] or fitting
        anytime = Pattern(frozenset(range(len(STARTS) * self.it.days)), ("Any time suits me.",))
        drawn = self.world.sample(fitting, min(len(fitting), self.size["tightness"]))
        pattern = min(drawn, key=lambda each: len(each.times), default=anytime)
        self.it.limits.append(Limit(person, pattern.times, self.world.choice(pattern.ways), source, arrives, replaces))
