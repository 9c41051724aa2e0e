// The key to the picture.

/** Returns what keeps the key to the state codes up to date. */
function createLegend(list, run, roomy) {
  const entry = (markup, words) => {
    const item = shape(list, "li", {});
    item.innerHTML = `<svg viewBox="0 -10 44 20" aria-hidden="true">${markup}</svg>`;
    item.append(words);
  };
  list.replaceChildren();
  for (const signal of [...run.signals].filter(name => name !== "IDLE")) {
    const {label, colour, dashes} = signalLook(signal);
    entry(`<path d="M0 0H34" style="stroke:${colour}" stroke-width="6" stroke-dasharray="${dashes}"/><path d="M32-8 44 0 32 8" style="fill:${colour}"/>`, label);
  }
  entry('<path class="wire" d="M0 0H44"/><path class="parent" d="M14-9 32 0 14 9z"/>', "to parent");
  for (const [mark, words] of [["unplugged", "unplugged"], ["loop", "on a loop"], ["spare", "cable to unplug"]]) {
    if (run.generations.some(({cables}) => cables.includes(mark))) entry(`<path class="wire ${mark}" d="M0 0H44"/>`, words);
  }
  if (run.numbers) shape(list, "li", {}, "# phy ID");
  if (roomy) return () => {};
  if (run.arbitrates) shape(list, "li", {}, "g gap count, H root hold-off");
  const key = shape(list, "li", {class: "states"}, "\u00a0");
  return moment => {
    const codes = new Set(run.names.map((_, node) => run.now(node, moment).state));
    key.textContent = [...codes].sort().map(code => `${code} ${run.titles[code]}`).join(" · ");
  };
}
