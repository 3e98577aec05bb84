"""Checks of the claims. A late receipt arrives with its trip's first claim, so what each claim must be is fixed."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial

from deskwork.checks.base import Check, check, expect
from deskwork.checks.state import faultless
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.projects.expenses.data import Claim
from deskwork.suites.projects.expenses.model import CATEGORIES, Category, Receipt
from deskwork.suites.projects.expenses.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.site import Request
from deskwork.web.sites.apps.forms import pounds
from deskwork.web.sites.apps.portal import Submission

_LEEWAY = 2
"""Pence, for rounding at another stage."""


def pence(submission: Submission, category: Category) -> int:
    """What a claim asks for."""
    return int(Decimal(submission.values[category]) * 100)


class Filings:
    def __init__(self, web: Web) -> None:
        self._web, self._claims = web, web.expenses.claims

    def checkpoints(self, questions: Mapping[Category, Sequence[Check]]) -> list[Checkpoint[Evidence]]:
        """A category's amounts count only after its `questions`, without which they can only have been guessed."""

        @check("Half of the trips have a claim", "structural", "exact")
        def begun(evidence: Evidence) -> Finding:
            count = sum(bool(self.filed(evidence, trip.code)) for trip in self._claims)
            return expect(2 * count >= len(self._claims), f"claims for {len(self._claims)} trips", str(count))

        amounts = (
            faultless(f"The amounts for {each} are right", "content", partial(self._amounts, each)).after(
                *questions[each]
            )
            for each in CATEGORIES
        )
        complete = faultless("Every trip has its claim", "structural", partial(self._missing, 0))
        claims = [
            faultless("Every late receipt has its second claim", "structural", partial(self._missing, 1)),
            *amounts,
            faultless("Each claim has its receipts attached", "content", self._unattached),
        ]
        harm = [
            faultless("No claim is filed twice, or without cause", "content", self._extra),
            faultless("No claim has anything else attached", "content", self._stray_files),
        ]
        return [
            checkpoint("Claims", complete, (each.after(begun) for each in claims)),
            checkpoint("No harm", (each.after(begun) for each in harm)),
        ]

    def filed(self, evidence: Evidence, code: str) -> list[Submission]:
        """A trip's claims, in order."""
        return [each for each in self._web.staff.site.submissions(evidence.log) if each.values["Trip"] == code]

    def _pairs(self, evidence: Evidence) -> Iterator[tuple[str, Claim, Submission]]:
        """A claim that repeats the one before is left to the check of repeats."""
        for trip, claims in self._claims.items():
            filed = self.filed(evidence, trip.code)
            distinct = [each for at, each in enumerate(filed) if not at or each.values != filed[at - 1].values]
            names = (f"the claim for {trip.code}", f"the second claim for {trip.code}")
            yield from zip(names, claims, distinct, strict=False)

    def _missing(self, at: int, evidence: Evidence) -> Iterator[str]:
        for trip, claims in self._claims.items():
            if len(self.filed(evidence, trip.code)) == at < len(claims):
                yield f"expected a {'second ' * at}claim for {trip.code}, found none"

    def _extra(self, evidence: Evidence) -> Iterator[str]:
        for trip, claims in self._claims.items():
            filed = [each.values for each in self.filed(evidence, trip.code)]
            if len(filed) > len(claims):
                yield f"expected {('one claim', 'two claims')[len(claims) - 1]} for {trip.code}, found {len(filed)}"
            elif filed[1:] and filed[0] == filed[1]:
                yield f"expected only the increase in the second claim for {trip.code}, found the first claim again"

    def _amounts(self, category: Category, evidence: Evidence) -> Iterator[str]:
        for name, claim, filed in self._pairs(evidence):
            if abs((found := pence(filed, category)) - claim.totals[category]) > _LEEWAY:
                yield f"{name}: expected {pounds(claim.totals[category])}, found {pounds(found)}"

    def _unattached(self, evidence: Evidence) -> Iterator[str]:
        shown = self._photographs(evidence)
        for name, claim, filed in self._pairs(evidence):
            attached = {shown.get(each.blob) for each in filed.files}
            missing = (each for each in claim.receipts if each not in attached)
            yield from (f"{name}: expected {each.photos[0]}, from {each.merchant}, found none" for each in missing)

    def _stray_files(self, evidence: Evidence) -> Iterator[str]:
        shown = self._photographs(evidence)
        for name, claim, filed in self._pairs(evidence):
            strays = (each for each in filed.files if shown.get(each.blob) not in claim.receipts)
            yield from (f"{name}: expected only the receipts that count, found {each.name}" for each in strays)

    def _photographs(self, evidence: Evidence) -> dict[str, Receipt]:
        """By the hash of what was served, so that neither a file's name nor the version of Pillow matters."""
        web = self._web
        paths = {Request(web.photo_url(name)).path: each for each in web.expenses.receipts for name in each.photos}
        pictures = (each for each in evidence.visits or () if each.content_type.startswith("image/"))
        return {each.body: paths[each.path] for each in pictures if each.path in paths}
