// The time axis. A position on it is in seconds of playing: every step gets time to be read, and idle stretches fold.

const FOLD_NS = 5000;

function duration(ns) {
  return ns < 1e4 ? `${ns.toFixed(0)} ns` : ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(2)} ms`;
}

function createTimeline(steps) {
  let length = 0;
  const spans = steps.map((step, i) => {
    const gapNs = (steps[i + 1] ?? step).ns - step.ns;
    const width = i === steps.length - 1 ? 0 : 1.5 + Math.min(1.5, gapNs / 500);
    length += width;
    return Object.assign(step, {gapNs, width, start: length - width});
  });
  // Rounding must not leave the last step out of reach.
  spans.at(-1).start = length;
  const stepAt = position => lastWhere(spans, span => span.start <= position);

  return {
    length,
    spans,
    phaseStarts: spans.filter((span, i) => span.phase !== spans[i - 1]?.phase),
    generationStarts: spans.filter((span, i) => span.generation !== spans[i - 1]?.generation),

    /** A place is a step's number, with the thousandths of the way to the next step as its fraction. */
    placeAt(position) {
      const number = stepAt(position);
      const {start, width} = spans[number];
      return Math.round(1000 * (number + (width && (position - start) / width))) / 1000;
    },

    momentAt(place) {
      const number = Math.floor(place);
      const share = place - number;
      const [span, next] = [spans[number], spans[number + 1]];
      // A long gap starts slowly, so that the signal which opens it is seen to travel.
      const slowNs = Math.min(span.gapNs, 200);
      const ns = span.ns + slowNs * share + (span.gapNs - slowNs) * Math.max(0, 2 * share - 1) ** 2;
      const index = !share ? span.index : next.actor === undefined ? next.index : next.index - 1;
      return {number, ns, index, actor: span.actor, generation: span.generation, position: span.start + share * span.width};
    },
  };
}

/** Draws no more marks than there is room for, and measures the page once, so that a long run costs no more than a short one. */
function drawTimeline({track, phases, folds, generations}, timeline) {
  const widthPx = track.clientWidth;
  const size = 0.85 * remPx();
  const px = position => (widthPx * position) / timeline.length;
  const place = (start, end) => `left:${px(start)}px;width:${px(end - start)}px`;
  const bands = (row, starts, leastPx, look) => {
    let start = 0;
    row.replaceChildren();
    starts.forEach((span, i) => {
      const end = starts[i + 1]?.start ?? timeline.length;
      if (px(end - start) < leastPx && starts[i + 1]) return;
      const {kind, wordings} = look(span);
      const words = wordings.find(text => textWidth(text, size, "normal") + 6 < px(end - start)) ?? "";
      shape(row, "div", {class: kind, title: wordings[0], style: place(start, end)}, words);
      start = end;
    });
  };
  bands(phases, timeline.phaseStarts, 3, ({phase}) => ({kind: phase, wordings: [PHASES[phase], PHASES[phase].split(" ").at(-1)]}));
  const several = timeline.generationStarts.length > 1 ? timeline.generationStarts : [];
  bands(generations, several, 6, ({generation}) => ({kind: "generation", wordings: [`Generation ${generation + 1}`, `${generation + 1}`]}));

  folds.replaceChildren();
  let [drawnToPx, labelledToPx] = [-Infinity, -Infinity];
  for (const {gapNs, start, width} of timeline.spans) {
    if (gapNs <= FOLD_NS || px(start) < drawnToPx) continue;
    drawnToPx = px(start) + 8;
    const fold = shape(folds, "div", {class: "fold", style: place(start, start + width)});
    const label = `${duration(gapNs)} folded`;
    const rightPx = px(start) + textWidth(label, size, "normal");
    if (px(start) < labelledToPx || rightPx > widthPx) continue;
    shape(fold, "span", {}, label);
    labelledToPx = rightPx + 30;
  }
}
