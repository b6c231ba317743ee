// Follows a batch run by plain requests, which outlive a dropped connection as Gradio's events don't.
const KEPT = "medbrief-run";
const { root, api_prefix, components } = window.gradio_config;
const component_id = components.find((component) => component.props.elem_id === "batch-run-view").id;
// Gradio may reload the page when its connection comes back, so the token is then kept in the tab.
let token = sessionStorage.getItem(KEPT);
let wasOffline = Boolean(token);
let wish = "view";
let timer;
let turn = 0;

// Gradio's own `server` object can neither time out nor outlive the page.
async function ask(data, options = { keepalive: true }) {
  const response = await fetch(`${root}${api_prefix}/component_server/`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ data, component_id, fn_name: "ask_run", session_hash: "batch" }),
    ...options,
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function follow(next) {
  if (token && next !== token) ask({ token, wish: "discard" }).catch(() => {});
  token = next;
  sessionStorage.removeItem(KEPT);
  if (next) element.scrollIntoView({ block: "center" });
  poll("view");
}

async function poll(next) {
  const own = ++turn;
  clearTimeout(timer);
  wish = next ?? wish;
  document.querySelector("#batch-run")?.toggleAttribute("disabled", Boolean(token) && wish !== "keep");
  if (!token) return;
  try {
    const kind = document.querySelector("#batch-kind input:checked")?.value ?? "xlsx";
    const { view, is_over } = await ask({ token, wish, kind }, { signal: AbortSignal.timeout(60_000) });
    if (own !== turn) return;
    if (view) props.value = view;
    if (is_over && wish !== "keep") return poll("keep");
  } catch {
    wasOffline = true;
    sessionStorage.setItem(KEPT, token);
    const status = element.querySelector("[role=status]")?.firstChild;
    if (status) status.nodeValue = "No connection. The finished cases are kept for five minutes.";
  }
  if (own === turn) timer = setTimeout(poll, wish === "keep" ? 30_000 : 500);
}

watch("value", () => {
  const shown = /data-run="(\w+)"/.exec(props.value)?.[1] ?? null;
  if (shown !== token && (shown || wish === "keep")) follow(shown);
});

element.addEventListener("click", ({ target }) => {
  if ("cancel" in target.dataset) poll("cancel");
  const { position, place } = target.dataset;
  if (position) trigger(OPEN[target.closest("[data-task]").dataset.task], { token, position: +position, place: +place });
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("#batch-kind") && wish === "keep") poll("view");
});

addEventListener("pagehide", () => {
  if (token) ask({ token, wish: wasOffline ? "pause" : "discard" }).catch(() => {});
});

poll();
