// Sorts a table by the column whose header is clicked, and again when a new result replaces its rows.
let order = null;

function sort() {
  const body = element.querySelector("tbody");
  if (!order || !body) return;
  const { column, sign } = order;
  const compare = (a, b) =>
    "value" in a.dataset ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  for (const header of element.querySelectorAll("th")) {
    header.ariaSort = header.cellIndex !== column ? null : sign > 0 ? "ascending" : "descending";
  }
}

element.addEventListener("click", (event) => {
  const header = event.target.closest("th");
  if (!header) return;
  order = { column: header.cellIndex, sign: header.ariaSort === "descending" ? 1 : -1 };
  sort();
});
watch("value", sort);
