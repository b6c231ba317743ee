// Moves lines within an impression, and between it and the list of what was left out. Follows linked.js.
function renumber() {
  const told = [...element.querySelector(".mb-impression").children];
  const written = told.filter((line) => line.querySelector(".mb-text").textContent.trim());
  const isList = written.length > 1 || !written[0]?.matches(".mb-normal");
  for (const line of element.querySelectorAll(".mb-line")) {
    const place = written.indexOf(line) + 1;
    line.querySelector(".mb-place").textContent = isList && place ? `${place}. ` : "";
  }
  const cited = new Set(told.map((line) => line.dataset.links));
  for (const mark of element.querySelectorAll("mark[data-links]")) {
    mark.classList.toggle("mb-unused", !linksOf(mark).some((link) => cited.has(link)));
  }
}

const moves = {
  up: (line) => line.previousElementSibling?.before(line),
  down: (line) => line.nextElementSibling?.after(line),
  remove: (line) => element.querySelector(".mb-left-out ul").prepend(line),
  add: (line) => element.querySelector(".mb-impression").append(line),
};

element.addEventListener("click", ({ target }) => {
  const move = target.dataset.move;
  if (!move) return;
  const line = target.closest(".mb-line");
  moves[move](line);
  renumber();
  // Moving a node takes the focus from it.
  line.querySelector(`[data-move=${{ add: "remove", remove: "add" }[move] ?? move}]`).focus({ preventScroll: true });
});
element.addEventListener("input", ({ target }) => target.closest(".mb-line") && renumber());
