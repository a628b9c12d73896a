// The network at one step: roles, links and what is in flight.
function networkPicture(svg) {
  const { nodes, links } = trace;
  const roomy = nodes.length <= 24 && trace.rings.length === 0;
  const radius = roomy ? 15 : 29;
  const curves = bendParallelLinks();

  const xs = nodes.map((node) => node.x);
  const ys = nodes.map((node) => node.y);
  const margin = 75;
  const left = Math.min(...xs) - margin;
  const top = Math.min(...ys) - margin;
  svg.setAttribute(
    "viewBox",
    `${left} ${top} ${Math.max(...xs) + margin - left} ${Math.max(...ys) + margin - top}`,
  );

  trace.rings.forEach(drawRing);
  const paths = curves.map((curve) => {
    const [from, ...rest] = curve.map((point) => point.x + " " + point.y);
    return draw(svg, "path", { d: `M${from} C${rest.join(" ")}` });
  });
  const figures = nodes.map(drawNode);
  const overlay = draw(svg, "g", {});

  /** Each link as a cubic curve, so that loops and parallel links stay apart. */
  function bendParallelLinks() {
    const pair = (link) => Math.min(link.a, link.b) + " " + Math.max(link.a, link.b);
    const total = new Map();
    links.forEach((link) => total.set(pair(link), (total.get(pair(link)) ?? 0) + 1));
    const seen = new Map();
    return links.map((link) => {
      const rank = seen.get(pair(link)) ?? 0;
      seen.set(pair(link), rank + 1);
      const a = nodes[link.a];
      const b = nodes[link.b];
      if (a === b) {
        const reach = 70 + 20 * rank;
        return [a, { x: a.x + reach, y: a.y - reach }, { x: a.x + reach, y: a.y + reach }, a];
      }
      const bend = link.faint
        ? 0.12
        : (rank - (total.get(pair(link)) - 1) / 2) * 0.5 * Math.sign(link.b - link.a);
      const control = (share) => ({
        x: a.x + (b.x - a.x) * share + (b.y - a.y) * bend,
        y: a.y + (b.y - a.y) * share - (b.x - a.x) * bend,
      });
      return [a, control(1 / 3), control(2 / 3), b];
    });
  }

  function along(curve, t) {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    const sum = (axis) => curve.reduce((total, point, i) => total + point[axis] * weights[i], 0);
    return { x: sum("x"), y: sum("y") };
  }

  function drawRing({ ring, layer, points }) {
    const tint = ringColour(ring);
    draw(svg, "polygon", {
      class: "ring",
      fill: tint,
      stroke: tint,
      points: points.map((point) => point.x + "," + point.y).join(" "),
    });
    if (ring === 1) {
      const x = Math.min(...points.map((point) => point.x)) - 65;
      const y = Math.min(...points.map((point) => point.y)) - 30;
      draw(svg, "text", { x, y, class: "soft", "font-size": 28 }, "layer " + layer);
    }
  }

  function drawNode(node) {
    const group = draw(svg, "g", { transform: `translate(${node.x} ${node.y})` });
    draw(group, "title", {}, `node ${node.name} (id ${node.id})`);
    draw(group, "circle", { class: "halo", r: radius + 6 });
    draw(group, "circle", { class: "body", r: radius });
    const size = Math.min(radius * 0.9, (radius * 2.8) / node.id.length);
    draw(group, "text", { class: "id centred", "font-size": size }, node.id);
    return group;
  }

  function label(x, y, text, attributes) {
    draw(
      overlay,
      "text",
      { x, y, class: "centred outlined", "font-size": roomy ? 10 : 27, ...attributes },
      text,
    );
  }

  function showNode(node, index, step, blamed) {
    const { role, leader, term, disk } = at(node.history, step);
    const acting = trace.steps[step - 1]?.nodes.includes(index);
    figures[index].setAttribute(
      "class",
      `node ${role}${acting ? " acting" : ""}${blamed ? " blamed" : ""}`,
    );
    const gap = radius + (roomy ? 14 : 22);
    if (roomy) label(node.x, node.y - gap, "node " + clip(node.name, 22));
    if (leader !== undefined && (roomy || blamed))
      label(node.x, node.y + gap, "leader " + leader, { "font-weight": "bold" });
    if (roomy && term !== undefined)
      label(node.x, node.y + gap + (leader === undefined ? 0 : 12), "term " + term);
    if (roomy && disk !== undefined)
      label(node.x, node.y + gap, "on disk: " + clip(disk, 32), { "font-size": 7 });
  }

  /** An arrow that runs into a bar, just before the node that no longer hears. */
  function showCut(link, index, deaf) {
    const t = (value) => (link.b === deaf ? value : 1 - value);
    const mark = draw(overlay, "path", {
      class: "cut",
      d: "M-14 0H-2m-4 -4l4 4l-4 4M1 -7V7",
      transform: placed(curves[index], t(0.76), t(0.77)),
    });
    const sender = nodes[link.a + link.b - deaf];
    draw(mark, "title", {}, `nothing gets from id ${sender.id} to id ${nodes[deaf].id}`);
  }

  /** Puts a shape at one point of a curve, facing another. */
  function placed(curve, t, next) {
    const here = along(curve, t);
    const ahead = along(curve, next);
    const angle = (Math.atan2(ahead.y - here.y, ahead.x - here.x) * 180) / Math.PI;
    return `translate(${here.x} ${here.y}) rotate(${angle}) scale(${roomy ? 1 : 2.4})`;
  }

  function showFlights(step) {
    const queued = new Map();
    const flying = trace.flights.filter((flight) => flight.sent <= step && step < flight.ended);
    for (const flight of flying) {
      const way = flight.link + " " + flight.to;
      const place = queued.get(way) ?? 0;
      queued.set(way, place + 1);
      const share = 0.32 + 0.34 * 0.72 ** place;
      const t = (value) => (links[flight.link].b === flight.to ? value : 1 - value);
      const here = along(curves[flight.link], t(share));
      const arrow = draw(overlay, "path", {
        class: "message",
        d: "M7 0L-5 5.5L-5 -5.5Z",
        fill: kindColour(flight.kind),
        transform: placed(curves[flight.link], t(share), t(share + 0.01)),
      });
      draw(arrow, "title", {}, flight.text);
      if (roomy && flying.length <= 8)
        label(here.x, here.y + (place === 0 ? 11 : -11), clip(flight.text, 32), { "font-size": 7 });
    }
  }

  return function show(step) {
    overlay.replaceChildren();
    const causal = new Map(
      trace.flights
        .filter((flight) => isCause(flight) && flight.ended <= step && !flight.notice)
        .map((flight) => [flight.link, kindColour(flight.kind)]),
    );
    links.forEach((link, index) => {
      const { up, cutTo = [] } = at(link.history, step);
      cutTo.forEach((deaf) => showCut(link, index, deaf));
      const wasEverUp = link.history.some((entry) => entry.is.up && entry.step <= step);
      const look = up ? (causal.has(index) ? "cause" : "") : wasEverUp ? "down" : "never";
      paths[index].style.stroke = look === "cause" ? causal.get(index) : "";
      paths[index].setAttribute("class", `link ${link.faint ? "faint" : ""} ${look}`);
    });
    // With nobody to blame in particular, point at where the key steps happened.
    const named = trace.violation?.nodes ?? [];
    const suspects = new Set(
      named.length > 0 ? named : trace.steps.flatMap((entry) => (entry.key ? entry.nodes : [])),
    );
    nodes.forEach((node, index) =>
      showNode(node, index, step, step === lastStep && suspects.has(index)),
    );
    showFlights(step);
  };
}
