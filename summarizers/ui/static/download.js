// Saves the file that a `download_button` carries. Follows save.js.
element.addEventListener("click", async ({ target }) => {
  if (target.dataset.file) save(await (await fetch(target.dataset.file)).blob(), target.dataset.name);
});
