// Saves the batch's output, which the button carries.
element.addEventListener("click", async ({ target }) => {
  if (target.dataset.file) save(await (await fetch(target.dataset.file)).blob(), target.dataset.name);
});
