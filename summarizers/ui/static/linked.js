// Runs once for a linked view. Gradio supplies `element`; its content is replaced with each result.
const linksOf = (node) => node.dataset.links.split(" ");
const linkedAt = (target) => (element.contains(target) ? target.closest("[data-links]") : null);

// Scrolls the pane alone: moving the page would pull the sentence from under the pointer.
function reveal(node) {
  const pane = node.closest(".mb-scroll");
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const bottom = outer.top < innerHeight - 80 ? Math.min(outer.bottom, innerHeight) : outer.bottom;
  if (inner.top < outer.top || inner.bottom > bottom) {
    pane.scrollBy({ top: inner.top - outer.top - 12, behavior: "smooth" });
  }
}

function highlight(origin) {
  const links = origin ? linksOf(origin) : [];
  let counterpart = null;
  for (const node of element.querySelectorAll("[data-links]")) {
    const active = linksOf(node).some((link) => links.includes(link));
    node.classList.toggle("mb-active", active);
    if (active && node.tagName !== origin.tagName) counterpart ??= node;
  }
  if (counterpart) reveal(counterpart);
}

async function copy(button) {
  const lines = [...element.querySelectorAll(".mb-summary .mb-text")].filter((node) => node.textContent.trim())
    .map((node) => (node.parentNode.querySelector(".mb-place")?.textContent ?? "") + node.textContent.trim());
  try {
    await navigator.clipboard.writeText(lines.join("\n"));
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP, except on localhost.
    getSelection().selectAllChildren(element.querySelector(".mb-summary"));
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

const focused = () => linkedAt(document.activeElement);
element.addEventListener("mouseover", (event) => highlight(linkedAt(event.target) ?? focused()));
element.addEventListener("mouseleave", () => highlight(focused()));
element.addEventListener("focusin", (event) => highlight(linkedAt(event.target)));
element.addEventListener("focusout", () => highlight(null));
element.addEventListener("click", (event) => event.target.matches(".mb-copy") && copy(event.target));
