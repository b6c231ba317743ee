// Saves what the tab shows, edits included, as one page that needs nothing else. Follows linked.js.
function stillChart(chart) {
  const { width, height } = chart.getBoundingClientRect();
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.setAttribute("class", "js-plotly-plot");
  picture.setAttribute("style", `width: 100%; max-width: ${width}px`);
  picture.append(...[...chart.querySelectorAll("svg.main-svg")].map((layer) => layer.cloneNode(true)));
  // Plotly names its clip paths and gradients by the page's whole address.
  for (const attribute of [...picture.querySelectorAll("*")].flatMap((node) => [...node.attributes])) {
    attribute.value = attribute.value.replace(/url\(["']?[^#)]*(#[^"')]+)["']?\)/g, "url($1)");
  }
  return picture;
}

function exported() {
  const page = document.implementation.createHTMLDocument("MedBrief result");
  const parts = element.closest("[role=tabpanel]").querySelectorAll(".mb-card, .mb-alert, .mb-heading, .mb-columns, .mb-table, .js-plotly-plot");
  page.body.append(document.querySelector(".mb-masthead").cloneNode(true));
  let last = null;
  for (const part of parts) {
    if (last?.contains(part) || !part.offsetParent || part.closest("[inert], .mb-status")) continue;
    page.body.append(part.matches(".js-plotly-plot") ? stillChart(part) : part.cloneNode(true));
    last = part;
  }
  for (const button of page.querySelectorAll(".mb-copy, .mb-save, .mb-data, [data-move], .mb-masthead a")) button.remove();

  const ours = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).map((rule) => rule.cssText)
    .filter((rule) => /mb-|js-plotly-plot :is/.test(rule) && !rule.startsWith(".gradio-container")).join("\n");
  const shown = getComputedStyle(element);
  const colours = [...new Set([...ours.match(/--[\w-]+/g), "--body-background-fill"])]
    .map((name) => `${name}: ${shown.getPropertyValue(name)};`).join("");
  page.head.insertAdjacentHTML("afterbegin", `<meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">`);
  page.head.append(Object.assign(page.createElement("style"), { textContent: `
    * { margin: 0; padding: 0; box-sizing: border-box; list-style: none; }
    button { border: 0; background: none; color: inherit; font: inherit; }
    ${ours}
    body { ${colours} max-width: 1000px; margin: auto; padding: 16px; font: 14px/1.5 system-ui, sans-serif;
      color: var(--body-text-color); background: var(--body-background-fill); }
    .mb-masthead, .mb-heading, .mb-table { margin-bottom: 12px; }
    .mb-scroll, .mb-table, .mb-subject { max-height: none; }` }));
  page.body.append(Object.assign(page.createElement("script"), { textContent: `
    const element = document.body, linksOf = ${linksOf}, linkedAt = ${linkedAt}, reveal = () => {};
    ${highlight}
    for (const name of ["mouseover", "focusin"]) element.addEventListener(name, (event) => highlight(linkedAt(event.target)));` }));
  return new Blob(["<!doctype html>", page.documentElement.outerHTML], { type: "text/html" });
}

element.addEventListener("click", (event) => event.target.matches(".mb-save") && save(exported(), "medbrief-result.html"));
