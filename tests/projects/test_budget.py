"""projects/budget: any right formula passes, and a figure that only looks right fails."""

import pytest
from openpyxl.workbook.defined_name import DefinedName
from support.reworked import Reworked

from deskwork.suites.projects.budget import budget, data
from deskwork.suites.projects.budget.model import LEDGERS, Key, value
from deskwork.suites.projects.budget.rates import LATE, MIDWAY

STAFF_FORMULAS = "The formulas of Staff follow their inputs"
SUMMARY_FORMULAS = "The formulas of Summary follow their inputs"


@pytest.fixture(scope="module")
def work(reader):
    return Reworked(budget.make(1, 0, 1), reader)


@pytest.fixture(scope="module")
def made():
    return data.make(budget.world(1, 0, 1))


def shown(work, sheet, cell):
    return next(each for each in work.right.artifact.sheets if each.name == sheet).cells[cell].value


def filing(work, version, more):
    """The reference's log, with so much added to the net figure of one return."""

    def spoilt(values):
        return values | {"Net": f"{float(values['Net']) + more:.2f}"} if values["Version"] == version else values

    return [
        each.model_copy(update={"data": each.data | {"values": spoilt(each.data["values"])}})
        if each.kind == "submitted"
        else each
        for each in work.right.log
    ]


def test_other_formulas_and_true_remarks_pass(work, made):
    def edit(book):
        staff, summary = book["Staff"], book["Summary"]
        book.defined_names["Effects"] = DefinedName("Effects", attr_text="Rates!$E$2:$E$3")
        staff["I2"] = "=ROUND(H2+H2*INDEX(Effects,MATCH(D2,Rates!A:A,0)-1)/100,2)"
        staff["I3"] = "=E3*F3*G3/12*(1+Rates!C2*Rates!D2/1200)"
        staff["I4"] = '=H4*(1+INDIRECT("Rates!E2")/100)'
        staff["J5"] = "=I5+IF(I5>Settings!C3,I5-Settings!C3,0)*Settings!$C$2/100"
        summary["B2"] = "=SUMIFS(Staff!J:J,Staff!C:C,A2)"
        summary["C3"] = "=SUMPRODUCT((Contracts!C2:C60=A3)*Contracts!J2:J60)"
        summary["D4"] = "=SUM(Income!J2:J99)"
        summary["A7"] = "All figures are in pounds."
        log = book["Corrections"]
        log["A2"], log["B2"] = f"Line {log['A2'].value.lower()}", log["B2"].value.upper()
        slip = made.faults[0]
        notes = (
            "Note",
            f"Was {slip.content:,}, but the register has {value(made.register, slip.key):,}.",
            "Restored the formula of the column, with VLOOKUP into RateTable.",
            "Used last year's setting.",
            "The SUMIF range stopped at row 5.",
        )
        for row, note in enumerate(notes, 1):
            log[f"C{row}"] = note

    assert work.failures(edit) == {}


def test_right_values_that_do_not_follow_their_inputs_fail(work):
    def edit(book):
        book["Staff"]["I2"] = f"=H2*(1+{shown(work, 'Rates', 'E2')!r}/100)"
        book["Income"]["J2"] = f"={shown(work, 'Income', 'J2')!r}"
        book.defined_names["OverheadRate"] = DefinedName("OverheadRate", attr_text=str(shown(work, "Settings", "C6")))

    failures = work.failures(edit)
    assert failures.keys() == {STAFF_FORMULAS, "The formulas of Income follow their inputs", SUMMARY_FORMULAS}
    assert "draws on Rates!E2" in failures[STAFF_FORMULAS]


def test_a_new_line_that_the_summary_misses_fails_once(work, made):
    def edit(book):
        for row in (2, 3):
            book["Summary"][f"B{row}"] = f"=SUMIF(Staff!C2:C14,A{row},Staff!J2:J14)"

    assert work.failures(edit).keys() == {SUMMARY_FORMULAS}


def test_listing_every_kind_of_fault_fails(work):
    def edit(book):
        book["Corrections"].append([book["Corrections"]["A2"].value, "Typed over"])

    assert work.failures(edit).keys() == {"Each correction names a fault once, with its kind"}


@pytest.mark.parametrize("version", ["First", "Revised"])
def test_a_return_may_be_rounded_but_not_wrong(work, version):
    assert work.failures_with(log=filing(work, version, 0.4)) == {}
    assert work.failures_with(log=filing(work, version, 3)).keys() == {
        f"The {version.lower()} return was right when it was filed"
    }


@pytest.mark.parametrize("instance", [1, 2, 3])
@pytest.mark.parametrize("level", [1, 2, 4])
def test_every_fault_is_one_and_every_event_changes_something(instance, level):
    for seed in range(4):
        made = data.make(budget.world(instance, seed, level))
        model, rows = made.model(made.register), [each.key.row for each in made.faults]
        assert len(set(rows)) == len(rows)
        for key, _, content in made.faults:
            assert content != (model.formula(key) if value(made.register, key) is None else value(made.register, key))
        for before, event in (((), MIDWAY), ((MIDWAY,), LATE)):
            old, new = made.book(before), made.book((*before, event))
            assert all(value(old, key) != value(new, key) for key in made.changed_by(event))
            assert made.changed_by(event)
        for sheet in LEDGERS:
            assert all(value(new, Key(sheet, line, "Months")) in range(1, 13) for line in new[sheet])
