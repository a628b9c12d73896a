// The space-time diagram: a lane for each node, a row for each step. Only the rows in view exist.
function diagramPicture(box, goTo, select) {
  const [svg, list] = [byId("lanes"), byId("rows")];
  const NARROWEST_LANE = 12;
  const LOWEST_ROW = 17;
  const LEFT = 30;
  const involved = new Set(trace.steps.flatMap((step) => step.nodes));
  trace.flights.forEach((flight) => involved.add(flight.to).add(flight.from));
  trace.violation?.nodes.forEach((node) => involved.add(node));
  const digits = Math.max(1, ...[...involved].map((node) => trace.nodes[node].id.length));
  const head = clamp(14 + 6.5 * digits, 26, 70);
  const told = lastStep <= 20;
  let first = 1;
  let last = 0;
  let shown, area, rows;

  function writeRow(row) {
    const entry = trace.steps[row - 1];
    const { key, cause, anomaly } = entry;
    const flags = { key, cause, anomaly, current: row === shown.step, later: row > shown.step };
    const look = ["row", ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
    const item = write(list, "div", { class: look, "data-step": row });
    write(item, "div", {}, clip(`${row}. ${told ? entry.headline : entry.brief}`, 240));
    if (anomaly && anomaly.kind !== "fault")
      write(item, "small", { class: "why" }, clip(anomaly.words, 240));
    if (told && entry.effects.length > 0)
      write(item, "small", {}, clip(entry.effects.join("; "), 240));
    return item;
  }

  /** Fills the box from the first row on, and from further back if the trace ends too soon. */
  function writeRows() {
    const room = box.clientHeight - head;
    list.replaceChildren();
    for (last = first - 1; last < lastStep; last++) {
      const item = writeRow(last + 1);
      if (list.offsetHeight > room && last >= first) return item.remove();
    }
    for (; first > 1; first--) {
      const item = writeRow(first - 1);
      list.prepend(item);
      if (list.offsetHeight > room) return item.remove();
    }
  }

  /** Every lane if all fit, and otherwise those of the rows nearest to the current one. */
  function chooseLanes() {
    const most = Math.floor(area / NARROWEST_LANE);
    if (involved.size <= most) return [...involved].sort((a, b) => a - b);
    const near = [...rows.keys()].sort(
      (a, b) => Math.abs(a - shown.step) - Math.abs(b - shown.step),
    );
    const peers = (steps) =>
      trace.flights
        .filter((flight) => steps(flight.sent) || steps(flight.ended))
        .flatMap((flight) => [flight.from, flight.to]);
    const wanted = new Set([
      ...(trace.steps[shown.step - 1]?.nodes.slice(0, 4) ?? []),
      ...(shown.node === undefined ? [] : [shown.node]),
      ...peers((step) => step === shown.step).slice(0, 8),
      ...near.flatMap((row) => trace.steps[row - 1].nodes.slice(0, 4)),
      ...peers((step) => rows.has(step)),
    ]);
    return [...wanted].slice(0, most).sort((a, b) => a - b);
  }

  function frame() {
    rows = new Map(
      [...list.children].map((item, place) => [
        first + place,
        head + item.offsetTop + item.offsetHeight / 2,
      ]),
    );
    const lanes = chooseLanes();
    const laneWidth = area / Math.max(1, lanes.length);
    return {
      lanes,
      laneWidth,
      bottom: head + list.offsetHeight,
      // A node with no lane lies between its neighbours.
      x: (node) =>
        LEFT +
        laneWidth * (lanes.filter((lane) => lane < node).length + (lanes.includes(node) ? 0.5 : 0)),
      y(row) {
        const near = clamp(row, first, last);
        return (rows.get(near) ?? head) + (row - near) * LOWEST_ROW * 1.5;
      },
    };
  }

  function drawLane(parent, index, view) {
    const { history, id } = trace.nodes[index];
    const x = view.x(index);
    draw(parent, "line", { class: "lane", x1: x, x2: x, y1: head, y2: view.bottom });
    for (let place = placeAt(history, first - 1); history[place]?.step <= last; place++) {
      const { step, is } = history[place];
      const y1 = step < first ? head : view.y(step);
      const y2 = history[place + 1]?.step <= last ? view.y(history[place + 1].step) : view.bottom;
      draw(parent, "line", { class: "band " + is.role, x1: x, x2: x, y1, y2 });
      if (step >= first && is.term && is.term !== history[place - 1].is.term) {
        draw(
          svg,
          "text",
          { class: "term outlined", x: x + 7, y: y1, "font-size": 10 },
          "t" + is.term,
        );
      }
    }
    const wide = view.laneWidth >= 18 + 7 * digits;
    const transform = `translate(${x} ${head / 2}) rotate(${wide ? 0 : -90})`;
    const look = "centred name" + (index === shown.node ? " selected" : "");
    const name = draw(
      svg,
      "text",
      { class: look, transform, "font-size": wide ? 12 : 11, "data-node": index },
      wide ? "id " + id : clip(id, 9),
    );
    draw(name, "title", {}, nodeName(index));
  }

  function drawFlight(parent, flight, view) {
    const [x1, y1] = [view.x(flight.notice ? flight.to : flight.from), view.y(flight.sent)];
    const x2 = x1 + (view.x(flight.to) - x1) * (flight.fate === "delivered" ? 1 : 0.6);
    const y2 = flight.ended > lastStep && last === lastStep ? view.bottom : view.y(flight.ended);
    const own = flight.sent === shown.step || flight.ended === shown.step;
    const look = `flight ${flight.fate}${isCause(flight) ? " cause" : ""}${own ? " own" : ""}${flight.sent > shown.step ? " later" : ""}`;
    draw(parent, "line", { class: look, x1, y1, x2, y2, stroke: kindColour(flight.kind) });
    if (flight.fate === "lost")
      draw(parent, "path", { class: "lost", d: CROSS, transform: `translate(${x2} ${y2})` });
  }

  function drawStep(parent, row, view) {
    const entry = trace.steps[row - 1];
    const y = view.y(row);
    const group = draw(parent, "g", { class: row > shown.step ? "later" : "" });
    if (entry.anomaly)
      draw(group, "path", {
        class: "anomaly",
        d: DIAMOND,
        transform: `translate(${LEFT - 5} ${y})`,
      });
    if (["elapse", "calm", "pass-bound"].includes(entry.kind)) {
      draw(group, "line", { class: entry.kind, x1: LEFT, x2: LEFT + area, y1: y, y2: y });
    } else if (entry.kind !== "lose") {
      const look = "dot " + (entry.key ? "key" : entry.cause ? "cause" : "");
      entry.nodes
        .filter((node) => view.lanes.includes(node))
        .forEach((node) => draw(group, "circle", { class: look, cx: view.x(node), cy: y, r: 4 }));
    }
  }

  function drawLoop(parent, view) {
    const [top, bottom] = [view.y(trace.loopStart) - 4, view.y(lastStep) + 4];
    draw(parent, "path", { class: "loop", d: `M22 ${bottom}H16V${top}H24m-5 -4l5 4l-5 4` });
    const middle = (Math.max(top, head) + Math.min(bottom, view.bottom)) / 2;
    draw(
      parent,
      "text",
      { class: "centred key", transform: `translate(7 ${middle}) rotate(-90)`, "font-size": 11 },
      "for ever",
    );
  }

  function drawLanes() {
    const view = frame();
    svg.replaceChildren();
    draw(draw(svg, "clipPath", { id: "window" }), "rect", {
      y: head,
      width: "100%",
      height: view.bottom - head,
    });
    const body = draw(svg, "g", { "clip-path": "url(#window)" });
    view.lanes.forEach((node) => drawLane(body, node, view));
    const passing = trace.flights.filter((flight) => flight.sent <= last && flight.ended >= first);
    // In a crowd, messages that only pass through would hide those that begin or end here.
    const crowded = passing.length > 60 || view.lanes.length < involved.size;
    passing
      .filter((flight) => !crowded || rows.has(flight.sent) || rows.has(flight.ended))
      .forEach((flight) => drawFlight(body, flight, view));
    rows.forEach((y, row) => drawStep(body, row, view));
    if (trace.loopStart > 0 && trace.loopStart <= last) drawLoop(body, view);
  }

  /** Moves the rows by so many pixels, and says whether they could move. */
  let unused = 0;
  function scroll(pixels) {
    if (pixels < 0 ? first === 1 : last === lastStep) return false;
    const height = list.offsetHeight / (last - first + 1);
    const by = Math.trunc((unused + pixels) / height);
    unused += pixels - by * height;
    first = clamp(first + by, 1, lastStep);
    writeRows();
    drawLanes();
    return true;
  }

  onDrag(box, (x, y) => scroll(-y));
  box.addEventListener(
    "wheel",
    (event) => !event.ctrlKey && scroll(event.deltaY) && event.preventDefault(),
  );
  box.addEventListener("click", (event) => {
    const { step, node } = event.target.closest("[data-step], [data-node]")?.dataset ?? {};
    if (step) goTo(Number(step));
    else if (node) select({ node: Number(node) });
  });

  /** The rows stay where they are while the step is in view. */
  return function show(view) {
    shown = view;
    const width = box.clientWidth;
    area = Math.min(
      70 * involved.size,
      Math.max(0.28 * width, NARROWEST_LANE * involved.size),
      0.47 * width,
    );
    box.style.setProperty("--head", head + "px");
    box.style.setProperty("--text", LEFT + area + 14 + "px");
    // A short trace spreads out, as far as all its rows stay in view.
    for (let height = 41; height >= LOWEST_ROW; height -= 4) {
      if (height > LOWEST_ROW && height * lastStep > box.clientHeight - head) continue;
      box.style.setProperty("--row", height + "px");
      writeRows();
      if (first === 1 && last === lastStep) break;
    }
    const step = clamp(view.step, 1, Math.max(1, lastStep));
    if (step < first || step > last) {
      for (let above = (last - first) >> 1; ; above >>= 1) {
        first = Math.max(1, step - Math.max(0, above));
        writeRows();
        if (step <= last || above <= 0) break;
      }
    }
    drawLanes();
  };
}
