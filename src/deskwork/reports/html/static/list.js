// The list of attempts, and its filters.
const filters = document.getElementById("filters");
const rows = [...document.getElementById("rows").children];
const searched = rows.map((row) => `${row.textContent} ${row.dataset.words}`.toLowerCase());
const tasks = new Set(rows.map((row) => row.dataset.task));

function filterValues() {
  return Object.fromEntries(new FormData(filters));
}

function applyFilters() {
  const values = filterValues();
  const { words = "", outcome, family, check, run } = values;
  const query = address("", values).slice(1);
  const terms = words.toLowerCase().split(/\s+/);
  // A task's whole name means that task: office/letter/1 is not office/letter/10.
  const found = (row, at) => (tasks.has(words) ? row.dataset.task === words : terms.every((t) => searched[at].includes(t)));
  const among = (wanted, values) => !wanted || values.split(" ").includes(wanted);
  rows.forEach((row, at) => {
    const data = row.dataset;
    const chosen = among(outcome, data.outcome) && among(check, data.check) && among(run, data.run);
    row.hidden = !(chosen && (!family || family === data.family) && found(row, at));
    row.href = `#${data.place}${query}`;
  });
  document.getElementById("to-list").href = `#attempts${query}`;
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function fillFilters(values) {
  for (const field of filters.querySelectorAll("[name]")) {
    field.value = values[field.name] ?? "";
    if (field.selectedIndex === -1) field.value = ""; // An address from another report may name what this one lacks.
  }
  applyFilters();
}

function setFilters(values) {
  fillFilters(values);
  amendAddress(filterValues());
}

/** The next row that the filters show, in the direction 1 or -1. After no row comes the first. */
function neighbour(row, direction) {
  let at = rows.indexOf(row) + direction;
  while (rows[at]?.hidden) at += direction;
  return rows[at];
}

filters.addEventListener("input", () => {
  applyFilters();
  amendAddress(filterValues());
});
filters.addEventListener("reset", () => setFilters({}));
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  neighbour(null, 1)?.focus();
});
for (const button of document.querySelectorAll("button.link")) {
  button.addEventListener("click", () => {
    const { task, check, run } = button.dataset;
    setFilters({ words: task, check, run });
    document.getElementById("attempts").focus({ preventScroll: true });
    document.getElementById("attempts").scrollIntoView();
  });
}
