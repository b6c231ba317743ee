// Sorts a table by the column whose header is clicked, and filters it, and again when a new result replaces its rows.
let order = null;

function sort() {
  const table = order && element.querySelectorAll("table")[order.table];
  if (!table) return;
  const body = table.tBodies[0];
  const { column, sign } = order;
  const compare = (a, b) =>
    "value" in a.dataset ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  for (const header of table.querySelectorAll("th")) {
    header.ariaSort = header.cellIndex !== column ? null : sign > 0 ? "ascending" : "descending";
  }
}

element.addEventListener("click", (event) => {
  const header = event.target.closest("th");
  if (!header) return;
  const table = [...element.querySelectorAll("table")].indexOf(header.closest("table"));
  order = { table, column: header.cellIndex, sign: header.ariaSort === "descending" ? 1 : -1 };
  sort();
});

// Each list in `.mb-filters` keeps the rows whose cell in its column has the chosen words.
function filter() {
  for (const filters of element.querySelectorAll(".mb-filters")) {
    const lists = [...filters.querySelectorAll("select")];
    const rows = [...filters.nextElementSibling.querySelector("tbody").rows];
    for (const row of rows) {
      row.hidden = !lists.every((list) => row.cells[list.dataset.column].textContent.includes(list.value));
    }
    filters.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  }
}

element.addEventListener("change", filter);
watch("value", () => {
  sort();
  filter();
});
