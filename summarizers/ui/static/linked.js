// Runs once for a linked view. Gradio supplies `element`; its content is replaced with each result.
const linksOf = (node) => node.dataset.links.split(" ");
const linkedAt = (target) => (element.contains(target) ? target.closest("[data-links]") : null);

// Scrolls the pane alone: moving the page would pull the sentence from under the pointer.
function reveal(pane) {
  const node = pane.querySelector(".mb-active");
  if (!node) return;
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const bottom = outer.top < innerHeight - 80 ? Math.min(outer.bottom, innerHeight) : outer.bottom;
  if (inner.top < outer.top || inner.bottom > bottom) {
    pane.scrollBy({ top: inner.top - outer.top - 12, behavior: "smooth" });
  }
}

function highlight(origin) {
  const links = origin ? linksOf(origin) : [];
  for (const node of element.querySelectorAll("[data-links]")) {
    node.classList.toggle("mb-active", linksOf(node).some((link) => links.includes(link)));
  }
  for (const pane of element.querySelectorAll(".mb-scroll")) if (!pane.contains(origin)) reveal(pane);
}

async function copy(button) {
  const lines = [...element.querySelectorAll(".mb-summary .mb-text")].filter((node) => node.textContent.trim())
    .map((node) => (node.parentNode.querySelector(".mb-place")?.textContent ?? "") + node.textContent.trim());
  try {
    await navigator.clipboard.writeText(lines.join("\n"));
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP, except on localhost.
    const put = (event) => (event.clipboardData.setData("text/plain", lines.join("\n")), event.preventDefault());
    document.addEventListener("copy", put);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.removeEventListener("copy", put);
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// A new check opens at its first difference.
watch("value", () => requestAnimationFrame(() => {
  for (const pane of element.querySelectorAll(".mb-check .mb-scroll")) {
    const top = pane.querySelector(".mb-differs")?.getBoundingClientRect().top;
    pane.scrollTop = top ? pane.scrollTop + top - pane.getBoundingClientRect().top - 48 : 0;
  }
}));

const focused = () => linkedAt(document.activeElement);
element.addEventListener("mouseover", (event) => highlight(linkedAt(event.target) ?? focused()));
element.addEventListener("mouseleave", () => highlight(focused()));
element.addEventListener("focusin", (event) => highlight(linkedAt(event.target)));
element.addEventListener("focusout", () => highlight(null));
element.addEventListener("click", (event) => event.target.matches(".mb-copy") && copy(event.target));
