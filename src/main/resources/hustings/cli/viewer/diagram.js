// The space-time diagram: a lane for each node, a row for each step. Only the rows in view exist.
function diagramPicture(svg, goTo) {
  const HEAD = 34;
  const involved = new Set(trace.steps.flatMap((step) => step.nodes));
  trace.flights.forEach((flight) => involved.add(flight.to).add(flight.from));
  trace.violation?.nodes.forEach((node) => involved.add(node));
  const lanes = [...involved].sort((a, b) => a - b);
  const laneOf = new Map(lanes.map((node, lane) => [node, lane]));

  /** The rows that fit, centred on the current one, and where things go. */
  function frame(step) {
    const { width, height } = svg.getBoundingClientRect();
    const rowHeight = Math.max(12, Math.min(44, (height - HEAD - 14) / Math.max(1, lastStep)));
    const rows = Math.floor((height - HEAD - 13) / rowHeight);
    const first = Math.max(1, Math.min(step - (rows >> 1), lastStep - rows + 1));
    const laneWidth = Math.min(
      70,
      (width * (rowHeight < 28 ? 0.47 : 0.3)) / Math.max(1, lanes.length),
    );
    return {
      width,
      rowHeight,
      laneWidth,
      first,
      last: Math.min(lastStep, first + rows - 1),
      textLeft: 44 + laneWidth * lanes.length,
      x: (node) => 24 + laneWidth * (laneOf.get(node) + 0.5),
      y: (row) => HEAD + (row - first + 0.5) * rowHeight,
    };
  }

  function drawLanes(parent, view) {
    const bottom = view.y(view.last + 0.5);
    for (const index of lanes) {
      const node = trace.nodes[index];
      const x = view.x(index);
      draw(parent, "line", { class: "lane", x1: x, x2: x, y1: HEAD, y2: bottom });
      node.history.forEach(({ step, is }, place) => {
        const until = node.history[place + 1]?.step ?? lastStep + 0.5;
        if (step <= view.last && until >= view.first) {
          draw(parent, "line", {
            class: "band " + is.role,
            x1: x,
            x2: x,
            y1: view.y(step),
            y2: view.y(until),
          });
          if (step > 0 && is.term && is.term !== node.history[place - 1].is.term) {
            const where = { class: "term outlined", x: x + 7, y: view.y(step), "font-size": 10 };
            draw(parent, "text", where, "t" + is.term);
          }
        }
      });
      const wide = view.laneWidth >= 12 + 7 * node.id.length;
      if (wide || view.laneWidth >= 7) {
        const transform = `translate(${x} ${HEAD / 2}) rotate(${wide ? 0 : -90})`;
        draw(
          svg,
          "text",
          { class: "centred", transform, "font-size": wide ? 12 : Math.min(11, view.laneWidth) },
          (wide ? "id " : "") + node.id,
        );
      }
    }
  }

  function drawFlight(parent, flight, view, step) {
    const from = { x: view.x(flight.notice ? flight.to : flight.from), y: view.y(flight.sent) };
    const share = flight.fate === "delivered" ? 1 : 0.6;
    const x = from.x + (view.x(flight.to) - from.x) * share;
    const y = view.y(Math.min(flight.ended, lastStep + 0.5));
    const look = `flight ${flight.fate}${isCause(flight) ? " cause" : ""}${flight.sent > step ? " later" : ""}`;
    const line = draw(parent, "line", {
      class: look,
      x1: from.x,
      y1: from.y,
      x2: x,
      y2: y,
      stroke: kindColour(flight.kind),
    });
    draw(line, "title", {}, flight.text);
    if (flight.fate === "lost") draw(parent, "text", { class: "centred key", x, y }, "✕");
  }

  function drawRow(parent, row, view, step) {
    const entry = trace.steps[row - 1];
    const y = view.y(row);
    const weight = entry.key ? "key" : entry.cause ? "cause" : trace.violation ? "soft" : "";
    const group = draw(parent, "g", { class: "caption" + (row > step ? " later" : "") });
    if (["elapse", "calm", "pass-bound"].includes(entry.kind)) {
      draw(group, "line", { class: entry.kind, x1: 30, x2: view.textLeft - 8, y1: y, y2: y });
    } else if (entry.kind !== "lose") {
      const r = Math.min(4.5, view.rowHeight / 4);
      entry.nodes.forEach((node) =>
        draw(group, "circle", { class: "dot " + weight, cx: view.x(node), cy: y, r }),
      );
    }
    const effects = clip(entry.effects.join("; "), 300);
    const headline = clip(`${row}. ${entry.headline}`, 300);
    const text = (offset, size, words, look) =>
      draw(
        group,
        "text",
        { class: look, x: view.textLeft, y: y + offset, "font-size": size },
        words,
      );
    if (view.rowHeight >= 28 && effects) {
      text(-7, 13, headline, weight);
      text(8, 11, effects, "soft");
    } else {
      text(0, Math.min(13, view.rowHeight - 2), clip(`${row}. ${entry.brief}`, 300), weight);
    }
  }

  function drawLoop(parent, view) {
    const top = view.y(trace.loopStart - 0.4);
    const bottom = view.y(lastStep + 0.4);
    draw(parent, "path", { class: "loop", d: `M26 ${bottom}H17V${top}H28m-6 -4l6 4l-6 4` });
    const middle = (Math.max(top, HEAD) + Math.min(bottom, view.y(view.last))) / 2;
    if (trace.loopStart <= view.last) {
      draw(
        parent,
        "text",
        { class: "centred key", transform: `translate(8 ${middle}) rotate(-90)`, "font-size": 11 },
        "loop: repeats for ever",
      );
    }
  }

  return function show(step) {
    const view = frame(step);
    svg.replaceChildren();
    const window = draw(draw(svg, "clipPath", { id: "rows" }), "rect", {
      y: HEAD,
      width: view.width,
    });
    window.setAttribute("height", view.y(view.last + 0.5) - HEAD + 6);
    const body = draw(svg, "g", { "clip-path": "url(#rows)" });
    for (let row = view.first; row <= view.last; row++) {
      const look = `row${trace.steps[row - 1].key ? " key" : ""}${row === step ? " current" : ""}`;
      const box = {
        class: look,
        x: 0.5,
        y: view.y(row - 0.5),
        width: view.width - 1,
        height: view.rowHeight,
      };
      draw(body, "rect", box).addEventListener("click", () => goTo(row));
    }
    drawLanes(body, view);
    const touchesView = (row) => view.first <= row && row <= view.last;
    const passing = trace.flights.filter(
      (flight) => flight.sent <= view.last && flight.ended >= view.first,
    );
    // In a crowd, messages that only pass through would hide those that begin or end here.
    passing
      .filter(
        (flight) => passing.length <= 200 || touchesView(flight.sent) || touchesView(flight.ended),
      )
      .forEach((flight) => drawFlight(body, flight, view, step));
    for (let row = view.first; row <= view.last; row++) drawRow(body, row, view, step);
    if (trace.loopStart > 0) drawLoop(body, view);
  };
}
