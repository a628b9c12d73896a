// Every mark that this trace uses.
function writeLegend(box) {
  const add = (used, words, look, tag, attributes) => {
    if (!used) return;
    const item = write(box, "span", {});
    draw(draw(item, "svg", { viewBox: "-10 -10 20 20", class: look }), tag, attributes);
    item.append(words);
  };
  const line = (used, words, look, more) =>
    add(used, words, "", "path", { class: look, d: "M-10 0H10", ...more });
  const shape = (used, words, look, d, more) =>
    add(used, words, "", "path", { class: look, d, ...more });
  const circle = (used, words, look, part, r) =>
    add(used, words, look, "circle", { class: part, r });
  const { steps, flights, links } = trace;
  const looks = trace.nodes.flatMap((node) => node.history.map((entry) => entry.is));
  const has = (kind) => steps.some((entry) => entry.kind === kind);
  const linkLooks = new Set(
    links.flatMap((link) => link.history.map(({ step }) => linkLook(link, step))),
  );
  const keyed = steps.some((entry) => entry.key);
  const ink = { stroke: "var(--ink)" };
  const SQUARE = "M-8 -8H8V8H-8Z";

  new Set(looks.map((look) => look.role)).forEach((role) =>
    circle(true, role === "left-out" ? "left out of the search" : role, role, "body", 8),
  );
  circle(true, "acts now", "acting", "halo", 8);
  line(
    steps.some((entry) => "link" in entry),
    "link used now",
    "touch acting",
  );
  circle(keyed || trace.violation?.nodes.length, "at fault (last step)", "blamed", "halo", 8);
  circle(true, "selected", "selected", "glow", 10);
  kinds
    .slice(0, 40)
    .forEach((kind) =>
      shape(true, clip(kind, 24), "", ARROW, { fill: kindColour(kind), transform: "scale(1.4)" }),
    );
  new Set(trace.rings.map(({ ring }) => ring)).forEach((ring) =>
    shape(true, "ring " + ring, "ring", SQUARE, {
      style: `color: ${ringColour(ring)}`,
      "stroke-width": 4,
    }),
  );
  line(
    links.some((link) => link.faint),
    "link between layers",
    "link faint",
  );
  shape(linkLooks.has("down"), "link down", "link down", "M-10 0H10" + CROSS, {
    style: "stroke-dasharray: none",
  });
  line(linkLooks.has("formed"), "new link", "link formed");
  shape(has("cut"), "cut, this way", "cut", CUT);
  line(flights.length > 0, "message", "flight", ink);
  line(flights.some(isCause), "led to a key step", "flight cause", ink);
  line(
    flights.some((flight) => flight.fate !== "delivered"),
    "does not arrive",
    "flight in-flight",
    ink,
  );
  shape(
    flights.some((flight) => flight.fate === "lost"),
    "lost",
    "lost",
    CROSS,
  );
  circle(true, "step", "", "dot", 5);
  circle(keyed, "key step", "", "dot key", 5);
  const ANOMALIES = {
    fault: "fault",
    early: "early timer",
    overtaking: "overtaking",
    repeat: "repeat",
  };
  const anomalies = new Set(
    steps.filter((entry) => entry.anomaly).map((entry) => ANOMALIES[entry.anomaly.kind]),
  );
  shape(anomalies.size > 0, [...anomalies].join(", "), "anomaly", DIAMOND);
  shape(true, "a lane has its node's colour", "band follower", "M0 -10V10");
  if (looks.some((look) => look.term)) write(box, "span", {}, "t2: enters term 2");
  line(has("elapse"), "time passes", "elapse");
  line(has("calm"), "the calm begins", "calm");
  line(has("pass-bound"), "bound on terms", "pass-bound");
  shape(trace.loopStart > 0, "loop", "loop", "M5 8H-4V-8H5");
  write(box, "span", { class: "later" }, "faded: yet to come");
}
