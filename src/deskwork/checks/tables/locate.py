"""Find a table's header, and tell its rows of data from the titles, totals and notes around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from deskwork.checks.tables.columns import Column, assign, header_words
from deskwork.checks.tables.grid import Field, Grid
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.values.dates import find_dates

_SURE_TOTALS = set(header_words("total subtotal sum average avg mean median minimum maximum highest lowest"))
# These may as well be someone's name or a title.
_TOTALS = _SURE_TOTALS | set(header_words("count number min max overall summary best worst longest shortest cheapest"))
_AROUND_TOTALS = set(header_words("grand sub of all the per and row item value rated"))
_AGGREGATE = re.compile(
    r"=(?:ROUND\()?(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|SUBTOTAL)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)(?:,\d\))?"
)
_NOTE = re.compile(r"[*†]|(?:sources?|notes?|legend|key|data)\b.*:|[^=]+\s=\s|(?:\S+\s+){8}", re.IGNORECASE)
_LEAP_YEAR = 2020
_DASHES = {"-", "–", "—"}


def candidates(grid: Grid, columns: Sequence[Column]) -> Iterator[Found]:
    """Each row that names at least half of the columns, from the top, with no rows read yet."""
    least = min(len(columns), max(2, (len(columns) + 1) // 2))
    declared = {column.name: column for column in columns}
    for at in sorted(grid.rows):
        headers = _labels(grid.rows[at])
        if len(headers) < least:
            continue
        # A summary beside the table is set off by an empty column, and must not lend the table a header.
        shown = [column for column in range(min(headers), max(headers) + 1) if column not in grid.hidden_columns]
        blocks = [list(block) for blank, block in groupby(shown, lambda column: grid.at(at, column).blank) if not blank]  # noqa: B023
        choices = [assign(columns, {each: headers[each] for each in block if each in headers}) for block in blocks]
        if len(blocks) > 1:
            choices.append(assign(columns, headers, closely=True))
        yield from (Found(grid, at, places, declared) for places in choices if len(places) >= least)


def _labels(fields: dict[int, Field]) -> dict[int, str]:
    """The short texts of a row, a merged one at its first column only."""
    firsts = {field: at for at, field in sorted(fields.items(), reverse=True)}
    return {at: field.text for field, at in firsts.items() if not field.blank and len(field.text) <= 80}


def read_rows(found: Found, *, one_section: bool) -> Found:
    """Fill in the rows. Empty rows are passed over, and a repeated header starts a new section of the same table."""
    grid, header = found.grid, found.header.fields
    vocabulary = _TOTALS | _AROUND_TOTALS | {word for field in header for word in header_words(field.text)}
    # Thin rows after a break are notes or a summary, unless the table goes on below them.
    doubtful: list[Row] = []
    numeric = set(range(len(header)))
    previous, widest, broken, dated = found.header_at, 0, False, True
    for at in sorted(row for row in grid.rows if row > found.header_at):
        row = Row(found, at)
        fields = row.fields
        filled = list(dict.fromkeys(field for field in fields if not field.blank and field.text not in _DASHES))
        if not filled:
            continue
        broken |= (
            at - previous - 1 > sum(previous < hidden < at for hidden in grid.hidden_rows)
            if at > previous + 1
            else False
        )
        previous = at
        with_digits = {index for index, field in enumerate(fields) if re.search(r"\d", field.text)}
        if all(field.text.casefold() == title.text.casefold() for field, title in zip(fields, header, strict=True)):
            if one_section and found.rows:
                break
            doubtful, broken = [], False
        elif _is_total(row, filled, vocabulary, set_apart=broken):
            found.totals.append(row)
            broken = True
        elif _is_note(row, filled) or (len(filled) * 2 <= widest and _gives_a_source(row, filled, found.rows[0])):
            broken = True
        elif _is_caption(row, filled, found.rows):
            doubtful.append(row)
            broken = True
        elif broken and len(filled) <= widest * (0.75 if doubtful else 0.5):
            doubtful.append(row)
        elif broken and found.rows and numeric and not numeric & with_digits:
            break  # The header of another table.
        elif found.rows and dated and _is_label(fields[0]) and (broken or len(filled) < widest):
            doubtful.append(row)  # A label under a column of dates, with its figure and its source.
            broken = True
        else:
            dated = dated and _is_date(fields[0])
            found.rows += [*doubtful, row]
            numeric &= with_digits
            doubtful, widest, broken = [], max(widest, len(filled)), False
    for index, row in enumerate(found.rows):
        row.index = index
    return found


def _is_note(row: Row, filled: list[Field]) -> bool:
    """A banner across the table, or a remark."""
    fields = row.fields
    return len(filled) == 1 < len(fields) and (fields.count(filled[0]) > 1 or bool(_NOTE.match(filled[0].text)))


def _is_caption(row: Row, filled: list[Field], above: Sequence[Row]) -> bool:
    """A lone cell in a wide table that is much wordier than any entry over it."""
    if len(filled) != 1 or len(row.fields) < 3 or len(above) < 2:
        return False
    at, length = row.fields.index(filled[0]), len(filled[0].text.split())
    return length >= 4 and all(length >= len(each.fields[at].text.split()) + 2 for each in above)


def _gives_a_source(row: Row, filled: list[Field], first: Row) -> bool:
    """Whether a thin row is a note that links to a page, and no row of data with gaps."""
    linked = [above for field, above in zip(row.fields, first.fields, strict=True) if field.links]
    apart = row.fields[0].blank or filled[0].text.endswith(":") or not all(above.links for above in linked)
    return bool(linked) and apart


def _is_date(field: Field) -> bool:
    return bool(field.entry().moment or any(find_dates(field.text, _LEAP_YEAR, year_optional=True)))


def _is_label(field: Field) -> bool:
    return bool(re.search(r"[^\W\d]{4}", field.text)) and not _is_date(field)


def _is_total(row: Row, filled: list[Field], vocabulary: set[str], *, set_apart: bool) -> bool:
    """`Average rating` is, and the film Total Recall is not."""
    for field in filled:
        if (
            field.formula
            and (summed := _AGGREGATE.fullmatch(field.formula))
            and field.name == f"{summed[1]}{field.row}"
        ):
            return True
    before = row.table.grid.at(row.at, min(row.table.places.values()) - 1)
    for label in (before, filled[0]):
        said = header_words(label.text)
        if _TOTALS.isdisjoint(said[:2]):
            continue
        others = [field for field in filled if field is not label]
        full = len(filled) == len(row.table.places)
        worded = any(re.search(r"[^\W\d]{4}", field.text) for field in others)
        if vocabulary.issuperset(said) and not (full and (worded or _SURE_TOTALS.isdisjoint(said))):
            return True
        if re.search(r":[^\w:]*+(?:\d.*)?$" if not others else ":$", label.text):  # Total: 828
            return True
        if said[0] in _TOTALS and not full and (set_apart or len(others) == 1):
            return True
    return False
