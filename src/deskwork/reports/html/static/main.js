// The address says what is shown, so the browser's Back button and links to an attempt work.
const [overview, attemptPage, lost] = ["overview", "attempt", "lost"].map((id) => document.getElementById(id));
const reportTitle = document.title;
let opened = null;

async function show() {
  const hash = location.hash;
  const { place, values } = readAddress();
  fillFilters(values);
  const row = rows.find((each) => each.dataset.place === place);
  const details = row && (await loadDetails(rows.indexOf(row) + 1));
  if (hash !== location.hash) return;
  const left = opened?.row;
  opened = row && { row, ...attemptView(row, details, values) };
  lost.hidden = Boolean(row) || ["", "attempts"].includes(place);
  const count = rows.length === 1 ? "1 attempt" : `${rows.length} attempts`;
  lost.textContent = `This report has no ${place.slice(0, 40).replace("attempt-", "attempt ")}: it has ${count}.`;
  overview.hidden = Boolean(opened);
  attemptPage.hidden = !opened;
  attemptPage.replaceChildren(...(opened?.parts ?? []));
  document.title = opened ? `${opened.title.textContent} · ${reportTitle}` : reportTitle;
  if (opened) {
    opened.title.focus();
    scrollTo(0, 0);
    opened.begin?.();
    return;
  }
  fitTables();
  if (!lost.hidden) scrollTo(0, 0);
  else if (left && !left.hidden) {
    left.focus();
    left.scrollIntoView({ block: "center" });
  } else if (place) document.getElementById("attempts").scrollIntoView();
}

function keysInAttempt() {
  const go = (direction) => () => (location.hash = (neighbour(opened.row, direction) ?? opened.row).hash);
  const pane = document.activeElement.closest(".pages");
  const arrows = { ArrowLeft: () => opened.moveStep?.(-1), ArrowRight: () => opened.moveStep?.(1) };
  return {
    Escape: () => (location.hash = address("attempts", filterValues())),
    j: go(1),
    k: go(-1),
    // A workbook that is wider than its pane needs them to scroll.
    ...(pane && pane.scrollWidth > pane.clientWidth ? {} : arrows),
  };
}

function keysInList() {
  const row = rows.find((each) => each === document.activeElement);
  const go = (direction) => () => neighbour(row, direction)?.focus();
  const arrows = row ? { ArrowDown: go(1), ArrowUp: go(-1) } : {};
  return { "/": () => filters.elements.words.focus(), j: go(1), k: go(-1), ...arrows };
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const action = (opened ? keysInAttempt() : keysInList())[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", show);
addEventListener("pageshow", () => fillFilters(readAddress().values)); // The browser may have restored the form.
// A link to the address that is already shown fires no event, and yet must lead there.
addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && show());
show();
