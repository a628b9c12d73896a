// Puts labels where they cover no node, arrowhead or other label.
const LABEL_SIZE = 11;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${LABEL_SIZE}px system-ui, sans-serif`;

function labeller(parent, width, height) {
  const taken = [];
  const overlap = (a, b) => Math.abs(a.x - b.x) < a.rx + b.rx && Math.abs(a.y - b.y) < a.ry + b.ry;
  const fits = (box) =>
    overlap(box, {
      x: width / 2,
      y: height / 2,
      rx: width / 2 - 2 * box.rx,
      ry: height / 2 - 2 * box.ry,
    }) && !taken.some((other) => overlap(box, other));

  /** The free place nearest to a mark, if possible in the direction of an angle. */
  function find(mark, angle, rx, ry) {
    for (const gap of [2, 16, 34, 56, 84]) {
      for (const turn of [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6]) {
        const [cos, sin] = [Math.cos, Math.sin].map((f) => f(angle + (turn * Math.PI) / 6));
        const reach = gap + Math.min((rx + mark.r) / Math.abs(cos), (ry + mark.r) / Math.abs(sin));
        const box = { x: mark.x + reach * cos, y: mark.y + reach * sin, rx, ry, gap };
        if (fits(box)) return box;
      }
    }
  }

  return {
    avoid: ({ x, y, r }) => taken.push({ x, y, rx: r, ry: r }),

    /** A label with no room is left out, since selecting its owner tells the same. */
    add(mark, angle, lines, colour) {
      const rx = Math.max(...lines.map((line) => ruler.measureText(line).width)) / 2 + 3;
      const box = find(mark, angle, rx, lines.length * 6.5 + 1);
      if (!box) return;
      taken.push(box);
      const group = draw(parent, "g", { class: "label", style: `color: ${colour}` });
      const [x2, y2] = [
        clamp(mark.x, box.x - rx, box.x + rx),
        clamp(mark.y, box.y - box.ry, box.y + box.ry),
      ];
      const out = mark.r / Math.hypot(x2 - mark.x, y2 - mark.y);
      const [x1, y1] = [mark.x + (x2 - mark.x) * out, mark.y + (y2 - mark.y) * out];
      draw(group, "line", { x1, y1, x2, y2 });
      lines.forEach((line, row) => {
        const y = box.y + 13 * (row - (lines.length - 1) / 2);
        draw(
          group,
          "text",
          { class: "centred outlined", x: box.x, y, "font-size": LABEL_SIZE },
          line,
        );
      });
    },
  };
}
