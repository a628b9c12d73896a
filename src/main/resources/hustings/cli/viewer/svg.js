// What all parts share. Text from the trace only ever goes into text nodes.
const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("data").textContent);
const lastStep = trace.steps.length;
const COLOURS = 8;
const kinds = [...new Set(trace.flights.map((flight) => flight.kind))];
const ARROW = "M6 0L-5 5L-5 -5Z";
const CROSS = "M-4 -4L4 4M-4 4L4 -4";
const CUT = "M-9 0H4m-4 -4l4 4l-4 4M7 -7V7";
const DIAMOND = "M0 -6L6 0L0 6L-6 0Z";
trace.flights.sort((a, b) => a.sent - b.sent);

function kindColour(kind) {
  return `var(--colour-${kinds.indexOf(kind) % COLOURS})`;
}

function ringColour(ring) {
  return `var(--colour-${COLOURS - 1 - ((ring - 1) % COLOURS)})`;
}

function fill(element, parent, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  if (text !== undefined) element.textContent = text;
  parent.append(element);
  return element;
}

function draw(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, parent, attributes, text);
}

function write(parent, tag, attributes, text) {
  return fill(document.createElement(tag), parent, attributes, text);
}

function stepLink(parent, step, text = "step " + step) {
  return write(parent, "a", { href: "#step=" + step }, text);
}

/** The place in a history of the last change up to a step. */
function placeAt(history, step) {
  let low = 0;
  let high = history.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (history[middle].step <= step) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** What a node or link was after a step. */
function at(history, step) {
  return history[placeAt(history, step)].is;
}

/** A spare link is not there until it first forms. */
function linkLook(link, step) {
  if (at(link.history, step).up) return link.spare ? "formed" : "up";
  return link.spare && placeAt(link.history, step) === 0 ? "never" : "down";
}

function isCause(flight) {
  const ends = flight.ended > flight.sent && trace.steps[flight.ended - 1];
  return Boolean(ends?.cause && trace.steps[flight.sent - 1].cause);
}

function isFlying(flight, step) {
  return flight.sent <= step && step < flight.ended;
}

function nodeName(index) {
  return `node ${trace.nodes[index].name} (id ${trace.nodes[index].id})`;
}

function linkName(index) {
  const { a, b } = trace.links[index];
  return `link ${index}, id ${trace.nodes[a].id} – id ${trace.nodes[b].id}`;
}

function clip(text, length) {
  return text.length > length ? text.slice(0, length - 1) + "…" : text;
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** Tells of each move of a drag, and keeps its end from passing for a click. */
function onDrag(element, move) {
  let last;
  let dragged = false;
  element.addEventListener("pointerdown", (event) => {
    last = event;
    dragged = false;
  });
  element.addEventListener("pointermove", (event) => {
    if (!last || event.buttons !== 1 || event.pointerId !== last.pointerId) return;
    const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (dragged || Math.hypot(x, y) > 5) {
      dragged = true;
      element.setPointerCapture(event.pointerId);
      last = event;
      move(x, y);
    }
  });
  element.addEventListener("pointerup", () => (last = undefined));
  element.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), true);
}
