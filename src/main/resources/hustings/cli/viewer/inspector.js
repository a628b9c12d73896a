// All about the selected node or link, at the current step.
function inspector(box, select) {
  const MOST_MESSAGES = 60;
  const menu = byId("selection");
  for (const [type, items, name] of [
    ["node", trace.nodes, nodeName],
    ["link", trace.links, linkName],
  ]) {
    const group = write(menu, "optgroup", { label: type + "s" });
    items.forEach((item, index) =>
      write(group, "option", { value: `${type} ${index}` }, clip(name(index), 60)),
    );
  }
  menu.addEventListener("change", () => {
    const [type, index] = menu.value.split(" ");
    select(type ? { [type]: Number(index) } : {});
  });

  function section(title) {
    const part = write(box, "section", {});
    write(part, "h2", {}, title);
    return part;
  }

  function describeNode(index, step) {
    const { history } = trace.nodes[index];
    const { role, state, disk, timers } = at(history, step);
    const before = new Set(trace.states[at(history, Math.max(0, step - 1)).state]?.split("\n"));
    const fields = section("State: " + role);
    for (const line of trace.states[state]?.split("\n") ?? []) {
      write(fields, before.has(line) ? "div" : "mark", {}, line);
    }
    write(section("On disk"), "div", {}, disk ?? "nothing");
    const running = section("Timers");
    (timers ?? ["none"]).forEach((timer) => write(running, "div", {}, timer));
    const others = section("Links to");
    trace.links.forEach((link, number) => {
      if ((link.a === index || link.b === index) && linkLook(link, step) !== "never") {
        const words =
          "id " +
          trace.nodes[link.a + link.b - index].id +
          (at(link.history, step).up ? "" : " (down)");
        write(others, "a", { href: `#step=${step}&link=${number}` }, words);
        others.append("\u2002");
      }
    });
  }

  function describeWay(index, from, to, step) {
    const all = trace.flights.filter((flight) => flight.link === index && flight.to === to);
    const { up, cutTo } = at(trace.links[index].history, step);
    const trouble = up ? (cutTo?.includes(to) ? "cut, " : "") : "down, ";
    const flying = all.filter((flight) => isFlying(flight, step)).length;
    const part = section(
      `id ${trace.nodes[from].id} → id ${trace.nodes[to].id}: ${trouble}${flying} in flight`,
    );
    const next = all.findIndex((flight) => flight.ended >= step);
    const start = all.length <= 8 ? 0 : Math.max(0, (next < 0 ? all.length : next) - 3);
    const end = start + Math.max(MOST_MESSAGES, flying + 3);
    const list = write(part, "ol", { start: start + 1 });
    for (const flight of all.slice(start, end)) {
      const item = write(
        list,
        "li",
        { class: isFlying(flight, step) ? "flying" : "soft" },
        flight.text + ", sent at ",
      );
      stepLink(item, flight.sent, flight.sent);
      item.append(
        { delivered: ", arrives at ", lost: ", lost at ", "in-flight": ", in flight at the end" }[
          flight.fate
        ],
      );
      if (flight.ended <= lastStep) stepLink(item, flight.ended, flight.ended);
    }
    if (start > 0 || end < all.length)
      write(
        part,
        "div",
        { class: "soft" },
        `of ${all.length} in all; step on or back for the others`,
      );
  }

  return function show({ step, node, link }) {
    box.replaceChildren();
    menu.value = node !== undefined ? "node " + node : link !== undefined ? "link " + link : "";
    if (node !== undefined) {
      describeNode(node, step);
    } else if (link !== undefined) {
      const { a, b } = trace.links[link];
      describeWay(link, a, b, step);
      if (a !== b) describeWay(link, b, a, step);
    }
  };
}
