// The network at one step. It is drawn in pixels, so that text stays legible at any zoom.
function networkPicture(svg, select) {
  const { nodes, links } = trace;
  const curves = bendParallelLinks();
  const [xs, ys] = ["x", "y"].map((axis) => nodes.map((node) => node[axis]));
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const spacing = nodes.reduce(
    (least, a, i) =>
      nodes.slice(0, i).reduce((d, b) => Math.min(d, Math.hypot(a.x - b.x, a.y - b.y)), least),
    200,
  );
  const digits = Math.max(2, ...nodes.map((node) => node.id.length));
  const few = nodes.length <= 12;
  const blamed = new Set(blamedNodes());
  let zoom = 1;
  let centre = middle;
  let shown, width, height, scale, radius;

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

  /** With nobody named, the nodes at which the key steps happened. A fault is not its node's doing. */
  function blamedNodes() {
    const named = trace.violation?.nodes ?? [];
    const isOwn = (entry) => entry.key && entry.anomaly?.kind !== "fault";
    return named.length > 0 ? named : trace.steps.filter(isOwn).flatMap((entry) => entry.nodes);
  }

  function measure() {
    ({ width, height } = svg.getBoundingClientRect());
    const rim = trace.circle ? 18 + 8 * Math.min(digits, 6) : 30;
    const margin = few ? { x: 75, y: 62 } : { x: rim, y: rim };
    const fit = (room, extent) => Math.max(room, 40) / Math.max(extent, 120);
    scale =
      zoom *
      Math.min(fit(width - 2 * margin.x, right - left), fit(height - 2 * margin.y, bottom - top));
    // Nodes take more of the room only where their ids need it.
    const room = spacing * scale;
    radius = clamp(clamp(3.6 * digits, 0.27 * room, 0.4 * room), 1.5, 19);
  }

  function pixel({ x, y }) {
    return { x: width / 2 + (x - centre.x) * scale, y: height / 2 + (y - centre.y) * scale };
  }

  function isInView({ x, y }, margin = radius) {
    return x > -margin && y > -margin && x < width + margin && y < height + margin;
  }

  /** A point on a link, some share of the way to a node and some pixels to the right. */
  function onLink(index, to, share, aside = 0) {
    const along = (part) => {
      const t = links[index].b === to ? part : 1 - part;
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      const sum = (axis) =>
        curves[index].reduce((all, point, i) => all + point[axis] * weights[i], 0);
      return pixel({ x: sum("x"), y: sum("y") });
    };
    const [here, ahead] = [along(share), along(share + 0.01)];
    const angle = Math.atan2(ahead.y - here.y, ahead.x - here.x);
    const [x, y] = [here.x - aside * Math.sin(angle), here.y + aside * Math.cos(angle)];
    const size = clamp(radius / 12, 0.7, 1.1);
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI}) scale(${size})`;
    return {
      x,
      y,
      r: 6 * size,
      angle,
      transform,
      length: 100 * Math.hypot(ahead.x - here.x, ahead.y - here.y),
    };
  }

  function drawRing({ ring, layer, points }) {
    const corners = points.map(pixel);
    draw(svg, "polygon", {
      class: "ring",
      style: `color: ${ringColour(ring)}`,
      "stroke-width": radius / 2,
      points: corners.map((point) => point.x + "," + point.y).join(" "),
    });
    if (ring === 1) {
      const [x, y] = ["x", "y"].map((axis) => Math.min(...corners.map((point) => point[axis])));
      draw(
        svg,
        "text",
        { x: x - 15, y: y - radius, class: "soft", "font-size": 11 },
        "layer " + layer,
      );
    }
  }

  function drawLink(link, index, causal, marks, labels) {
    const look = linkLook(link, shown.step);
    const points = curves[index].map(pixel);
    const chosen = shown.link === index;
    const { cutTo = [] } = at(link.history, shown.step);
    const isOutside = (axis, size) =>
      points.every((p) => p[axis] < 0) || points.every((p) => p[axis] > size);
    if ((look === "never" && !chosen) || isOutside("x", width) || isOutside("y", height)) return;
    const [from, ...rest] = points.map((point) => point.x + " " + point.y);
    const d = `M${from} C${rest.join(" ")}`;
    const acting = trace.steps[shown.step - 1]?.link === index;
    const touch = draw(svg, "path", {
      class: "touch" + (chosen ? " selected" : acting ? " acting" : ""),
      d,
      "data-link": index,
    });
    draw(touch, "title", {}, linkName(index));
    const path = draw(svg, "path", { class: `link ${look}${link.faint ? " faint" : ""}`, d });
    if (look === "up" && causal.has(index) && cutTo.length === 0) {
      path.classList.add("cause");
      path.style.stroke = causal.get(index);
    }
    const mark = (name, shape, place, words) => {
      draw(
        draw(marks, "path", {
          class: name,
          d: shape,
          transform: place.transform,
          "data-link": index,
        }),
        "title",
        {},
        words,
      );
      labels.avoid(place);
    };
    if (look === "down") {
      const { x, y, r } = onLink(index, link.b, 0.5);
      const transform = `translate(${x} ${y}) scale(${r / 6})`;
      mark("lost", CROSS, { x, y, r, transform }, linkName(index) + " is down");
    }
    for (const deaf of cutTo) {
      const share = Math.max(0.55, 1 - (radius + 24) / onLink(index, deaf, 0.5).length);
      const words = `nothing gets from id ${nodes[link.a + link.b - deaf].id} to id ${nodes[deaf].id}`;
      const place = onLink(index, deaf, share);
      mark(
        "cut",
        CUT,
        { ...place, r: 1.8 * place.r, transform: place.transform + " scale(1.3)" },
        words,
      );
    }
  }

  /** Returns the node's label, to be placed once every mark is known. */
  function drawNode(node, index, labels) {
    const { x, y } = pixel(node);
    if (!isInView({ x, y })) return [];
    const { role, leader, term, disk } = at(node.history, shown.step);
    const flags = {
      acting: trace.steps[shown.step - 1]?.nodes.includes(index),
      blamed: shown.step === lastStep && blamed.has(index),
      selected: shown.node === index,
    };
    const look = ["node", role, ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
    const group = draw(svg, "g", {
      class: look,
      transform: `translate(${x} ${y})`,
      "data-node": index,
    });
    draw(group, "title", {}, `${nodeName(index)}: ${role}`);
    draw(group, "circle", { class: "glow", r: radius + 9 });
    draw(group, "circle", { class: "halo", r: radius + 3.5 });
    draw(group, "circle", { class: "body", r: radius });
    const mark = { x, y, r: radius + 3 };
    labels.avoid(mark);
    const angle = Math.atan2(node.y - middle.y, node.x - middle.x);
    const size = Math.min(15, (radius * 2.9) / digits);
    const inside = size >= 8;
    const outside = !inside && trace.circle && spacing * scale >= 8;
    if (inside) {
      draw(group, "text", { class: "id centred", "font-size": size }, node.id);
    } else if (outside) {
      const side = Math.cos(angle) < 0 ? -1 : 1;
      const transform = `rotate(${(angle * 180) / Math.PI + (side < 0 ? 180 : 0)})`;
      const where = {
        x: side * (radius + 6),
        "text-anchor": side < 0 ? "end" : "start",
        transform,
      };
      draw(
        group,
        "text",
        { class: "beside", "font-size": Math.min(12, spacing * scale), ...where },
        node.id,
      );
    }
    const gone = role === "crashed" || role === "absent";
    const full = few || flags.selected || spacing * scale >= 130;
    const noted = flags.blamed && leader !== undefined;
    if (!(full || noted || gone || (flags.acting && !inside && !outside))) return [];
    const lines = [
      (full ? "node " + clip(node.name, 22) : "id " + node.id) + (gone ? ", " + role : ""),
      full && !inside && "id " + node.id,
      [leader && "leader " + leader, term && "term " + term].filter(Boolean).join(", "),
      gone && disk && "on disk: " + clip(disk, 32),
    ];
    return [
      [
        mark,
        outside ? angle + Math.PI : angle,
        lines.filter(Boolean),
        gone ? "var(--bad)" : "var(--ink)",
      ],
    ];
  }

  /** Messages keep to the right of their link, the oldest in front. Returns their labels. */
  function drawFlights(labels) {
    const flying = trace.flights.filter((flight) => isFlying(flight, shown.step));
    const queues = new Map();
    for (const flight of flying) {
      const way = flight.link + " " + flight.to;
      if (!queues.has(way)) queues.set(way, []);
      queues.get(way).push(flight);
    }
    return [...queues.values()].flatMap((queue) => {
      const { link, to } = queue[0];
      const { length, r } = onLink(link, to, 0.5);
      const gap = 2 * r + 5;
      const seen = queue.slice(0, Math.max(1, Math.floor((length - 2 * radius - 30) / gap)));
      const ahead = length > 150 ? gap : 0;
      const told = shown.link === link || (length >= 70 && (flying.length <= 8 || zoom > 1));
      return seen.flatMap((flight, place) => {
        const mark = onLink(
          link,
          to,
          0.5 + (ahead + ((seen.length - 1) / 2 - place) * gap) / length,
          r + 1,
        );
        if (!isInView(mark)) return [];
        const colour = kindColour(flight.kind);
        const arrow = draw(svg, "path", {
          class: "message",
          d: ARROW,
          fill: colour,
          transform: mark.transform,
          "data-link": link,
        });
        draw(arrow, "title", {}, flight.text);
        labels.avoid(mark);
        const hidden = place === seen.length - 1 ? queue.length - seen.length : 0;
        const lines = [clip(flight.text, 32), ...(hidden > 0 ? [`and ${hidden} more`] : [])];
        return told ? [[mark, mark.angle + Math.PI / 2, lines, colour]] : [];
      });
    });
  }

  function redraw() {
    measure();
    svg.replaceChildren();
    svg.classList.toggle("zoomed", zoom > 1);
    svg.style.setProperty("--stroke", clamp(radius / 9, 0.8, 2));
    const overlay = draw(svg, "g", {});
    const labels = labeller(overlay, width, height);
    const causal = new Map(
      trace.flights
        .filter((flight) => isCause(flight) && flight.ended <= shown.step && !flight.notice)
        .map((flight) => [flight.link, kindColour(flight.kind)]),
    );
    trace.rings.forEach(drawRing);
    links.forEach((link, index) => drawLink(link, index, causal, overlay, labels));
    const wanted = [
      ...nodes.flatMap((node, index) => drawNode(node, index, labels)),
      ...drawFlights(labels),
    ];
    svg.append(...svg.querySelectorAll(".node"), overlay);
    wanted.slice(0, 100).forEach((label) => labels.add(...label));
  }

  function pan(x, y) {
    const within = (value, low, high) => clamp(value, low - 50, high + 50);
    centre = {
      x: within(centre.x - x / scale, left, right),
      y: within(centre.y - y / scale, top, bottom),
    };
    redraw();
  }

  /** Keeps one point still: the one given, or else the selected or acting node. */
  function zoomBy(factor, point) {
    const node = nodes[shown.node ?? trace.steps[shown.step - 1]?.nodes[0]];
    const { x, y } = point ?? pixel(node && isInView(pixel(node)) ? node : centre);
    const grown = clamp(zoom * factor, 1, Math.max(4, (300 * zoom) / (spacing * scale))) / zoom;
    zoom = factor === 0 ? 1 : zoom * grown;
    measure();
    if (zoom <= 1) centre = middle;
    const shift = zoom <= 1 ? 0 : 1 - grown;
    pan((x - width / 2) * shift, (y - height / 2) * shift);
  }

  onDrag(svg, pan);
  svg.addEventListener("click", (event) => {
    const { node, link } = event.target.closest("[data-node], [data-link]")?.dataset ?? {};
    select({ node: node && Number(node), link: link && Number(link) });
  });
  svg.addEventListener("wheel", (event) => {
    // With nothing to zoom out of, the wheel scrolls the page.
    if (zoom <= 1 && event.deltaY > 0) return;
    event.preventDefault();
    const { x, y } = svg.getBoundingClientRect();
    zoomBy(2 ** -clamp(event.deltaY / 200, -0.5, 0.5), {
      x: event.clientX - x,
      y: event.clientY - y,
    });
  });

  return {
    pan,
    zoomBy,

    /** Brings into view a node that has just been selected, or else the one that acts. */
    show(view) {
      const selected = view.node ?? links[view.link]?.a;
      const isNew = !shown || view.node !== shown.node || view.link !== shown.link;
      const node =
        nodes[isNew ? selected : view.step !== shown.step && trace.steps[view.step - 1]?.nodes[0]];
      shown = view;
      measure();
      if (node && !isInView(pixel(node), -radius)) centre = zoom > 1 ? node : middle;
      redraw();
    },
  };
}
