// Sends the chosen files inside an event, so that the server never writes them to disk.
const asBase64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.onerror = reject;
  reader.readAsDataURL(file);
});

element.addEventListener("change", async ({ target }) => {
  const files = [...target.files];
  // A browser reports no change when the same file is chosen again, even if it was edited.
  target.value = "";
  if (!files.length) return;
  const tooBig = files.reduce((sum, file) => sum + file.size, 0) > Number(target.dataset.limit);
  const sent = tooBig ? [] : await Promise.all(files.map(async (file) => [file.name, await asBase64(file)]));
  trigger("upload", { sent, too_big: tooBig });
});

element.addEventListener("click", ({ target }) => {
  if (target.matches("button")) trigger("upload", { sent: [], too_big: false });
});
