"""Choosing options, in the browser's own lists and in those that a page draws."""

from .. import Refusal
from ..outline import quoted
from ..processes import until
from . import targets, watching
from .aiming import aim
from .clicking import press_mouse
from .devtools import DialogOpen
from .elements import Element, find_field
from .keystrokes import strike
from .options import Missing, Option, index, names
from .settling import perform, quiet

_OPENING_SECONDS = 2
_LIST = "function () { return closest(this, 'select') ?? (is(this, 'input') ? this : closest(this, '[role=listbox]')) }"
_KIND = """function () {
  if (disabled(this) || this.ariaReadOnly == 'true') return 'disabled';
  if (is(this, 'select')) return this.multiple ? 'several' : 'one';
  if (is(this, 'input[list]')) return 'suggesting';
  return closest(this, '[role=listbox], [role=combobox], [aria-haspopup]:not([aria-haspopup=false])') ? 'drawn' : '';
}"""
_OFFERED = """const offered = list => [...list.options].filter(option => [option, option.parentNode].every(
  each => each == list || getComputedStyle(each).display != 'none'));"""
_OPTIONS = f"""function () {{
  {_OFFERED}
  return offered(this).map(each =>
    [each.label, closest(each, 'optgroup')?.label ?? '', each.value, is(each, ':disabled'), each.selected]);
}}"""
_CHOOSE = f"""function (places) {{
  {_OFFERED}
  const all = offered(this), chosen = places.map(place => all[place]);
  if ([...this.options].every(each => each.selected == chosen.includes(each))) return;
  if (!this.multiple) chosen[0].selected = true;
  else for (const each of this.options) each.selected = chosen.includes(each);
  announce(this);
}}"""
_CHOSEN = "function () { return this.isConnected ? [...this.selectedOptions].map(each => each.label) : null }"

# A list that does not say where its options are is taken to own those that appear when it is clicked.
_DRAWN = """const OPTION = '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox]';
const within = root => descendants(root).filter(each => is(each, OPTION) && shows(each));
const drawn = list => {
  const owners = [list, closest(list, '[role=combobox]') ?? list];
  const named = owners.flatMap(each => `${each.getAttribute('aria-controls')} ${each.getAttribute('aria-owns')}`
    .split(' ')).map(id => list.getRootNode().getElementById(id)).filter(Boolean);
  const own = [...new Set([list, ...named].flatMap(within))];
  const everywhere = [...new Set([document, list.getRootNode()].flatMap(within))];
  const expanded = owners.some(each => each.ariaExpanded == 'true');
  return own.length ? own : everywhere.filter(each => !(globalThis.strangers?.includes(each) ?? !expanded));
};"""
_BEGIN = f"""function () {{
  {_DRAWN}
  globalThis.strangers = null;
  if (!drawn(this).length) globalThis.strangers = within(document);
}}"""
_DRAWN_OPTIONS = f"""function () {{
  {_DRAWN}
  const heading = group => group.ariaLabel ?? group.ariaLabelledByElements?.[0]?.innerText ?? '';
  globalThis.options = drawn(this);
  return {{
    several: options.some(each => closest(each, '[aria-multiselectable=true]')),
    options: options.map(each => [
      label(each), tidy(heading(closest(each, '[role=group]') ?? {{}})), each.dataset.value ?? null, disabled(each),
      [each.ariaSelected, each.ariaChecked].includes('true')]),
  }};
}}"""


@targets.recorded
async def select(id: str, options: list[str]) -> str:
    field = await find_field(id)
    field = await field.related(_LIST) or field
    kind = await field.run(_KIND)
    if kind == "disabled":
        raise Refusal(f"element {id} is disabled")
    if kind in ("", "suggesting"):
        raise Refusal(f"element {id} is no list of options: use {'fill' if kind else 'page_click'}")
    if kind == "one" and len(options) != 1:
        raise Refusal(f"element {id} takes one option")
    async with watching.giving_input(field.tab):
        if kind == "drawn":
            return await perform(field.tab, lambda: _select_drawn(field, options))
        return await _select_native(field, options)


async def _select_native(field: Element, wanted: list[str]) -> str:
    before: list[str] = []
    chosen: list[str] = []

    async def choose() -> str | None:
        nonlocal field
        try:
            field = (await aim(field)).element
            await field.run("function () { this.focus() }")
            offered, places = await _find_native(field, wanted)
            await watching.watch(field)
        except DialogOpen as dialog:
            raise Refusal(f"no option has been chosen. {dialog}") from None
        before.extend(await field.run(_CHOSEN))
        chosen.extend(offered[place].label for place in sorted(set(places)))
        await field.run(_CHOOSE, places)
        return _choice_note(offered, places, wanted)

    async def verify() -> str | None:
        now, seen = await watching.glance(field, _CHOSEN), await watching.end(field)
        if now is None or now == chosen or not seen:
            return None
        if now == before and not seen["changed"]:  # A menu of commands also goes back, but only having acted.
            raise Refusal(f"the page put element {field.id} back to {_listed(now)}")
        return f"The page then set the list to {_listed(now)}."

    return await perform(field.tab, choose, verify)


async def _find_native(field: Element, wanted: list[str]) -> tuple[list[Option], list[int]]:
    """The list's options, and the places of those that are wanted. Some lists are filled only on being opened."""

    async def look() -> tuple[list[Option], list[int]]:
        offered = [Option(*each) for each in await field.run(_OPTIONS)]
        return offered, [index(field.id, offered, each) for each in wanted]

    try:
        return await look()
    except Missing:
        if await field.run("function () { return this.multiple || this.size > 1 }"):
            raise
    await press_mouse(field)
    await quiet(field.tab)
    if await field.run("function () { return is(this, ':open') }"):
        await strike(field.tab, ["Escape"])
    return await look()


async def _select_drawn(field: Element, wanted: list[str]) -> str | None:
    await field.run(_BEGIN)
    was_open = bool((await field.run(_DRAWN_OPTIONS))["options"])
    offered, several = await _open(field)
    try:
        if len(wanted) != 1 and not several:
            raise Refusal(f"element {field.id} takes one option")
        places = [index(field.id, offered, each) for each in wanted]
    except Refusal:
        if not was_open:
            await strike(field.tab, ["Escape"])
        raise
    note, named = _choice_note(offered, places, wanted), names(offered)
    turned = [name for at, name in enumerate(named) if offered[at].selected != (at in places)]
    for count, name in enumerate(turned if several else [named[places[0]]]):
        if count:
            offered, _ = await _open(field)
        option = await field.related("function (place) { return options[place] }", index(field.id, offered, name))
        assert option
        await press_mouse(option)
        await quiet(field.tab)
    after = await watching.glance(field, _DRAWN_OPTIONS)
    now = [Option(*each) for each in after["options"]] if after else []
    held = [name for name, each in zip(names(now), now, strict=True) if each.selected]
    if held and set(held) != {named[place] for place in places}:
        raise Refusal(f"the options were clicked, but element {field.id} now has {_listed(held)} chosen")
    return note


async def _open(field: Element) -> tuple[list[Option], bool]:
    """The options of a list that the page draws, and whether it takes several."""

    async def look() -> tuple[list[Option], bool] | None:
        found = await field.run(_DRAWN_OPTIONS)
        return ([Option(*each) for each in found["options"]], found["several"]) if found["options"] else None

    if not (found := await look()):
        await press_mouse(field)
        await quiet(field.tab)
        found = await until(look, _OPENING_SECONDS, every=0.05)
    if not found:
        raise Refusal(f"a click on element {field.id} showed no options: use fill or page_click, and read the page")
    return found


def _choice_note(offered: list[Option], places: list[int], wanted: list[str]) -> str | None:
    """Name the options, unless they were asked for by just these names."""
    chosen = [names(offered)[place] for place in places]
    return None if chosen == wanted else f"Chose {_listed(chosen)}."


def _listed(labels: list[str]) -> str:
    return ", ".join(map(quoted, labels)) or "nothing"
