// A table that is too wide for its card becomes a list, in which each figure stands under its column's heading.
const tables = [...document.querySelectorAll("table")];

function labelCells(table) {
  let headings = [];
  for (const row of table.rows) {
    if (row.querySelector("th")) headings = [...row.cells].map((cell) => cell.textContent.trim());
    else [...row.cells].forEach((cell, at) => at && !cell.querySelector("svg") && (cell.dataset.label = headings[at] ?? ""));
  }
}

function fitTables() {
  for (const table of tables) table.classList.remove("stacked");
  for (const table of tables.filter((each) => each.parentNode.scrollWidth > each.parentNode.clientWidth)) {
    labelCells(table);
    table.classList.add("stacked");
  }
}

addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);
