// Ties a tab's result to the input that made it. Goes with sheet.py, which calls what is in `window.sheets`.
const { task, controls } = props;
const tab = element.closest("[role=tabpanel]");
const named = (values) => Object.fromEntries(controls.map(({ name }, index) => [name, values[index] ?? null]));
const having = (...roles) => controls.filter(({ role }) => roles.includes(role));
const same = (one, other, compared) => compared.every(({ name }) => (one[name] ?? "") === (other[name] ?? ""));
const isRemote = (values) => values.writer === "server";
// Other settings apply at once, but the server gets a text only when its button is pressed.
const isSameCase = (one, other) =>
  same(one, other, having("text", "context", "writer", ...(isRemote(one) ? ["setting"] : [])));

// Requests: the last that was made, the one under way, and the one whose result is on the page.
const NOTHING = { values: null, wishes: {} };
let [wanted, sent, shown] = [NOTHING, null, NOTHING];
let now = null;
let hasFailed = false;
let isReplaced = false;
let cleared = {};
let filling = {};

function paint() {
  const isAsked = Boolean(wanted.values);
  const isShown = isAsked && Boolean(shown.values) && isSameCase(shown.values, wanted.values);
  const isStale = isAsked && !isSameCase(now, wanted.values);
  const progress = hasFailed ? "failed" : !isShown ? "working" : sent ? "updating" : "current";
  const isCurrent = isShown && !isStale && !hasFailed;
  const isCheckOld = isCurrent && !same(now, shown.values, having("draft"));
  tab.dataset.state = !isAsked ? "empty" : isStale ? "stale" : progress;
  tab.dataset.result = isCurrent ? "current" : isShown && !(isStale && isReplaced) ? "old" : "none";
  tab.toggleAttribute("data-old-check", isCheckOld);
  tab.toggleAttribute("data-remote", Boolean(now) && isRemote(now));
  for (const part of tab.querySelectorAll(".mb-result")) {
    part.inert = !isCurrent || (isCheckOld && part.matches(".mb-check-panel"));
  }
  const note = element.querySelector(".mb-cleared");
  note.hidden = !Object.keys(cleared).length;
  note.querySelector("b").textContent = Object.keys(cleared).join(" and ");
}

// One request at a time, so that results can't overtake each other. Only the last of those waiting is sent.
function request(next) {
  [wanted, hasFailed] = [next, false];
  if (!sent) {
    sent = wanted;
    const isQuick = shown.values && sent.values && ["compare", "explain"].every((wish) => shown.wishes[wish] === sent.wishes[wish])
      && same(shown.values, sent.values, having("text", "context", "writer", "method", "draft"));
    // A wait for the host's server mustn't hold up the models.
    trigger(isQuick || !sent.values || isRemote(sent.values) ? "redraw" : "run", sent);
  }
  paint();
}

// A press that is still waiting its turn stays a press.
const amend = (values, wishes) => request({
  values, wishes, may_send: Boolean(wanted.may_send && sent && sent !== wanted),
});

function settle(hasArrived) {
  const last = sent;
  sent = null;
  if (hasArrived) shown = last;
  if (wanted !== last) return request(wanted);
  hasFailed = !hasArrived;
  paint();
}

function change(...values) {
  now = named(values);
  const live = having("method", "setting", "reference");
  if (wanted.values && isSameCase(now, wanted.values) && !same(now, wanted.values, live)) {
    amend({ ...now, draft: wanted.values.draft }, wanted.wishes);
  }
  paint();
}

function submit(maySend, ...values) {
  now = named(values);
  const isSame = wanted.values && isSameCase(now, wanted.values);
  [isReplaced, cleared] = [false, {}];
  request({ values: now, wishes: isSame ? wanted.wishes : {}, may_send: maySend });
  const column = element.closest(".mb-results");
  const { top } = column.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) column.scrollIntoView({ block: "start" });
}

function clear(...values) {
  [now, isReplaced, cleared] = [named(values), false, {}];
  request(NOTHING);
}

// A whole new text is a new case, so what was given with the last one goes.
function replace() {
  if (isReplaced || !wanted.values) return;
  isReplaced = true;
  const old = having("context", "draft", "reference").filter(({ name }) => now[name] && now[name] === wanted.values[name]);
  cleared = Object.fromEntries(old.map(({ name }) => [name, now[name]]));
  fill(Object.fromEntries(old.map(({ name }) => [name, ""])));
}

function fill(values) {
  filling = values;
  trigger("fill");
}

for (const name of ["beforeinput", "input"]) {
  tab.addEventListener(name, ({ target }) => {
    const { value, selectionStart, selectionEnd } = target;
    const isWhole = name === "input" ? !value : value && selectionEnd - selectionStart === value.length;
    if (!isWhole || !target.closest(".mb-case-text")) return;
    replace();
    trigger("retype");
  });
}

// A button in a result may ask for more of the same case.
tab.addEventListener("click", ({ target }) => {
  const { wish, value = true } = target.closest("[data-wish]")?.dataset ?? {};
  if (wish && wanted.values) amend(wanted.values, { ...wanted.wishes, [wish]: value });
  if (target.matches(".mb-cleared button")) {
    fill(cleared);
    cleared = {};
  }
});

// Only once, in case it is the request that breaks the connection.
addEventListener("mb-online", () => {
  if (hasFailed && !wanted.isRetry) request({ ...wanted, may_send: false, isRetry: true });
});

(window.sheets ??= {})[task] = {
  change, submit, clear, settle,
  filled: () => controls.map(({ name }) => filling[name] ?? { __type__: "update" }),
  upload(...values) {
    change(...values);
    if (wanted.values && !same(now, wanted.values, having("text"))) replace();
  },
};
paint();
