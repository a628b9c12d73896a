// The heading: the verdict, what upset the run, and the steps at which it went wrong.
function writeSummary() {
  const { violation } = trace;
  const steps = trace.steps.map((entry, index) => ({ ...entry, number: index + 1 }));

  /** The first few steps in words, and links to some more. */
  function tell(box, entries, most, words) {
    for (const entry of entries.slice(0, most)) {
      stepLink(box, entry.number, "Step " + entry.number);
      box.append(`: ${clip(words(entry), 260)}. `);
    }
    const rest = entries.slice(most, most + 8);
    rest.forEach((entry, place) => {
      box.append(place === 0 ? "Also step " : ", ");
      stepLink(box, entry.number, entry.number);
    });
    const untold = entries.length - most - rest.length;
    if (rest.length > 0) box.append(untold > 0 ? ` and ${untold} more. ` : ". ");
  }

  function tellCauses(box) {
    const { damage } = trace;
    damage.slice(0, 4).forEach(({ node, link, words }, place) => {
      box.append(place === 0 ? "Before the run, " : "; ");
      write(box, "a", { href: node === undefined ? "#link=" + link : "#node=" + node }, words);
    });
    if (damage.length > 0)
      box.append(damage.length > 4 ? `; and ${damage.length - 4} more. ` : ". ");
    for (const [kind, most] of Object.entries({ fault: 3, early: 1, overtaking: 1, repeat: 1 })) {
      const entries = steps.filter(({ anomaly }) => anomaly?.kind === kind && anomaly.matters);
      tell(box, entries, most, (entry) => entry.anomaly.words);
    }
    if (box.hasChildNodes())
      box.prepend(write(box, "strong", {}, violation ? "Cause: " : "On the way: "));
  }

  function tellKeySteps(box) {
    const keys = steps.filter((entry) => entry.key && entry.anomaly?.kind !== "fault");
    if (trace.loopStart > 0) {
      const changes = keys.filter((entry) => entry.number >= trace.loopStart && entry.opinion);
      return tell(box, changes, 6, (entry) => entry.opinion);
    }
    tell(box, keys, keys[0]?.ignoredSince ? 1 : 2, (entry) => {
      const since = trace.steps[entry.ignoredSince - 1];
      return entry.brief + (since ? `, after step ${entry.ignoredSince}: ${since.brief}` : "");
    });
  }

  const verdict = violation
    ? `${violation.property} is violated`
    : "this execution breaks no property";
  document.title = byId("verdict").textContent = `${trace.algorithm}: ${verdict}`;
  document.querySelector("header").className = violation ? "violated" : "";
  if (violation)
    byId("detail").textContent =
      violation.detail[0].toUpperCase() + violation.detail.slice(1) + ".";
  tellCauses(byId("cause"));
  tellKeySteps(byId("why"));
  byId("scope").textContent = trace.scope;
}
