// Tells Python which sentence was picked. Gradio supplies `element` and `trigger`.
element.addEventListener("click", (event) => {
  const picked = event.target.closest("button[data-index]");
  if (!picked) return;
  for (const button of element.querySelectorAll("button")) button.ariaPressed = button === picked;
  trigger("select", { index: Number(picked.dataset.index) });
});
