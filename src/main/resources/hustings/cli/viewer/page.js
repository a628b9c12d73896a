// The controls, and the address, which names the step and the selection.
const network = networkPicture(byId("network"), select);
const showDiagram = diagramPicture(byId("diagram"), goTo, select);
const showDetails = inspector(byId("details"), select);
let view = { step: lastStep };

/** The steps that "p" has come from, for "n" to go back along. */
let trail = [];

function show() {
  const entry = trace.steps[view.step - 1];
  const looping = trace.loopStart > 0 && view.step >= trace.loopStart;
  byId("slider").value = byId("go").value = view.step;
  const time = entry?.time ? `, time ${entry.time}` : "";
  byId("position").textContent =
    `step ${view.step} of ${lastStep}${time}${looping ? " (in the loop)" : ""}`;
  byId("headline").textContent = entry?.headline ?? "before the first step";
  byId("effects").textContent = entry?.effects.join("\n") ?? "";
  byId("parent").replaceChildren();
  if (entry?.parent) stepLink(byId("parent"), entry.parent, "caused by step " + entry.parent);
  showDetails(view);
  network.show(view);
  showDiagram(view);
}

function change(changes) {
  view = { ...view, ...changes };
  show();
  const named = Object.entries(view).filter(([, value]) => value !== undefined);
  history.replaceState(null, "", "#" + new URLSearchParams(named));
}

function goTo(step) {
  change({ step: clamp(step, 0, lastStep) });
}

function select({ node, link }) {
  change({ node, link });
}

/** What the address leaves out stays as it is. */
function followAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const number = (name, limit) =>
    /^\d+$/.test(given.get(name)) && given.get(name) < limit ? Number(given.get(name)) : undefined;
  const node = number("node", trace.nodes.length);
  const link = node === undefined ? number("link", trace.links.length) : undefined;
  const step = Math.min(lastStep, number("step", Infinity) ?? view.step);
  change(node === undefined && link === undefined ? { step } : { step, node, link });
}

function toCause() {
  const parent = trace.steps[view.step - 1]?.parent;
  if (parent) {
    trail.push(view.step);
    goTo(parent);
  }
}

/** A step that this one caused, by preference on the way to a key step; or else the next such. */
function toEffect() {
  const back = trail.pop();
  if (trace.steps[back - 1]?.parent === view.step) return goTo(back);
  trail = [];
  const tests = [
    (entry) => entry.parent === view.step && entry.cause,
    (entry) => entry.parent === view.step,
    (entry) => entry.cause,
  ];
  const later = trace.steps.slice(view.step);
  const found = tests.map((test) => later.findIndex(test)).find((index) => index >= 0);
  if (found !== undefined) goTo(view.step + found + 1);
}

/** The first press takes the node that acts. */
function selectNextNode(by) {
  const count = trace.nodes.length;
  const acting = trace.steps[view.step - 1]?.nodes[0] ?? 0;
  select({ node: view.node === undefined ? acting : (view.node + by + count) % count });
}

/** The first press takes a link of the selected node, or the one that this step uses. */
function selectNextLink(by) {
  const count = trace.links.length;
  const own = trace.links.findIndex(({ a, b }) => a === view.node || b === view.node);
  const first = own >= 0 ? own : (trace.steps[view.step - 1]?.link ?? 0);
  if (count > 0)
    select({ link: view.link === undefined ? first : (view.link + by + count) % count });
}

function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

const KEYS = {
  ArrowLeft: () => goTo(view.step - 1),
  ArrowUp: () => goTo(view.step - 1),
  ArrowRight: () => goTo(view.step + 1),
  ArrowDown: () => goTo(view.step + 1),
  PageUp: () => goTo(view.step - 25),
  PageDown: () => goTo(view.step + 25),
  Home: () => goTo(0),
  End: () => goTo(lastStep),
  g: () => (byId("go").focus(), byId("go").select()),
  p: toCause,
  n: toEffect,
  s: () => selectNextNode(1),
  S: () => selectNextNode(-1),
  l: () => selectNextLink(1),
  L: () => selectNextLink(-1),
  Escape: () => select({}),
  "+": () => network.zoomBy(1.5),
  "=": () => network.zoomBy(1.5),
  "-": () => network.zoomBy(1 / 1.5),
  0: () => network.zoomBy(0),
  t: switchTheme,
};
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

document.addEventListener("keydown", (event) => {
  if (event.target.matches("#go, #selection")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "go"))
      event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    if (event.shiftKey && PANS[event.key]) network.pan(...PANS[event.key]);
    else KEYS[event.key]();
  }
});
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", KEYS[button.dataset.key]);
}
byId("slider").max = byId("go").max = lastStep;
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("go").addEventListener("change", ({ target }) =>
  goTo(target.value === "" ? view.step : Math.round(target.value)),
);
window.addEventListener("hashchange", followAddress);
writeSummary();
writeLegend(byId("marks"));
followAddress();
const resized = new ResizeObserver(() => (network.show(view), showDiagram(view)));
["picture", "diagram"].forEach((id) => resized.observe(byId(id)));
