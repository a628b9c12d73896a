// What both pictures share. Text from the trace only ever goes through textContent.
const trace = JSON.parse(document.getElementById("data").textContent);
const lastStep = trace.steps.length;
const PALETTE = ["#7b3fc4", "#0e8a9e", "#d96a00", "#b8328a", "#5c7a12", "#3556d1"];
const kinds = [...new Set(trace.flights.map((flight) => flight.kind))];

function colour(index) {
  return PALETTE[index % PALETTE.length];
}

function kindColour(kind) {
  return colour(kinds.indexOf(kind));
}

function ringColour(ring) {
  return PALETTE[PALETTE.length - 1 - ((ring - 1) % PALETTE.length)];
}

function draw(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  if (text !== undefined) element.textContent = text;
  parent.append(element);
  return element;
}

/** What a node or link was after a step. */
function at(history, step) {
  let low = 0;
  let high = history.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (history[middle].step <= step) low = middle;
    else high = middle - 1;
  }
  return history[low].is;
}

function isCause(flight) {
  return Boolean(trace.steps[flight.ended - 1]?.cause && trace.steps[flight.sent - 1].cause);
}

function clip(text, length) {
  return text.length > length ? text.slice(0, length - 1) + "…" : text;
}
