// The heading, the legend and the controls.
const byId = (id) => document.getElementById(id);
const showNetwork = networkPicture(byId("network"));
const showDiagram = diagramPicture(byId("diagram"), goTo);
let current = lastStep;

function goTo(step) {
  current = Math.max(0, Math.min(lastStep, step));
  const entry = trace.steps[current - 1];
  const looping = trace.loopStart > 0 && current >= trace.loopStart;
  byId("slider").value = current;
  const time = entry?.time ? `, time ${entry.time}` : "";
  byId("position").textContent =
    `step ${current} of ${lastStep}${time}${looping ? " (in the loop)" : ""}`;
  byId("headline").textContent = entry?.headline ?? "before the first step";
  byId("effects").textContent = entry?.effects.join("\n") ?? "";
  showNetwork(current);
  showDiagram(current);
}

function nextCause(direction) {
  let step = current + direction;
  while (trace.steps[step - 1] && !trace.steps[step - 1].cause) step += direction;
  return trace.steps[step - 1] ? step : current;
}

/** What keeps changing in the loop, or the first few key steps, as sentences. */
function explanation() {
  const keys = trace.steps
    .map((entry, index) => ({ ...entry, number: index + 1 }))
    .filter((entry) => entry.key);
  if (trace.loopStart > 0) {
    return keys
      .filter((entry) => entry.number >= trace.loopStart && entry.opinion)
      .slice(0, 6)
      .map((entry) => `Step ${entry.number}: ${entry.opinion}.`)
      .join(" ");
  }
  const told = keys.slice(0, keys[0]?.ignoredSince ? 1 : 3).map((entry) => {
    const since = trace.steps[entry.ignoredSince - 1];
    return `Step ${entry.number}: ${entry.brief}${since ? `, after step ${entry.ignoredSince}: ${since.brief}` : ""}.`;
  });
  const rest = keys.slice(told.length, told.length + 8).map((entry) => entry.number);
  return told.join(" ") + (rest.length > 0 ? ` See also step ${rest.join(", ")}.` : "");
}

function writeHeading() {
  const { violation } = trace;
  const verdict = violation
    ? `${violation.property} is violated`
    : "this execution breaks no property";
  document.title = byId("verdict").textContent = `${trace.algorithm}: ${verdict}`;
  document.querySelector("header").className = violation ? "violated" : "";
  byId("detail").textContent = violation
    ? violation.detail[0].toUpperCase() + violation.detail.slice(1) + "."
    : "";
  byId("why").textContent = explanation();
  byId("scope").textContent =
    trace.scope +
    (violation ? ". The key steps are red, and the messages that led to them are bold." : "");
}

function writeLegend() {
  const add = (words, look, tag, attributes) => {
    const item = document.createElement("span");
    draw(draw(item, "svg", { viewBox: "-10 -10 20 20", class: look }), tag, attributes);
    item.append(clip(words, 24));
    byId("legend").append(item);
  };
  const roles = new Set(trace.nodes.flatMap((node) => node.history.map((entry) => entry.is.role)));
  roles.forEach((role) => add(role, role, "circle", { class: "body", r: 8 }));
  if (trace.steps.some((entry) => entry.kind === "cut"))
    add("cut, this way", "", "path", { class: "cut", d: "M-9 0H4m-4 -4l4 4l-4 4M7 -7V7" });
  kinds
    .slice(0, 12)
    .forEach((kind) => add(kind, "", "path", { d: "M8 0L-7 7L-7 -7Z", fill: kindColour(kind) }));
  new Set(trace.rings.map(({ ring }) => ring)).forEach((ring) =>
    add("ring " + ring, "", "rect", {
      x: -8,
      y: -8,
      width: 16,
      height: 16,
      fill: ringColour(ring),
      opacity: 0.4,
    }),
  );
}

const KEYS = {
  ArrowLeft: () => current - 1,
  ArrowUp: () => current - 1,
  ArrowRight: () => current + 1,
  ArrowDown: () => current + 1,
  PageUp: () => current - 25,
  PageDown: () => current + 25,
  Home: () => 0,
  End: () => lastStep,
  n: () => nextCause(1),
  p: () => nextCause(-1),
};

document.addEventListener("keydown", (event) => {
  if (Object.hasOwn(KEYS, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    goTo(KEYS[event.key]());
  }
});
byId("slider").max = lastStep;
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("back").addEventListener("click", () => goTo(current - 1));
byId("forward").addEventListener("click", () => goTo(current + 1));
byId("diagram").addEventListener("wheel", (event) => goTo(current + Math.sign(event.deltaY)), {
  passive: true,
});
new ResizeObserver(() => goTo(current)).observe(byId("right"));
writeHeading();
writeLegend();
goTo(lastStep);
