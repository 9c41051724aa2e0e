// One node's state, and what each of its ports drives and senses. Each of the node's changes gets a column of one width.

function waveformRows(run, node) {
  const ends = run.cables
    .flatMap(({a, aPort, b, bPort}) => [{own: a, port: aPort, peer: b}, {own: b, port: bPort, peer: a}])
    .filter(end => end.own === node)
    .sort((one, other) => one.port - other.port);
  const line = (port, side) => frame => {
    const signal = frame.ports[port]?.[side] ?? "IDLE";
    const {label, colour} = signalLook(signal);
    return signal === "IDLE" ? {wordings: []} : {wordings: [label, ...[12, 9, 7].map(length => `${label.slice(0, length).trim()}…`)], style: `stroke:${colour}`};
  };
  return [
    {title: "state", look: ({state, phase}) => ({wordings: [`${state} ${run.titles[state]}`, state], kind: phase})},
    ...(run.arbitrates ? [{title: "gap count", look: ({gapCount}) => ({wordings: gapCount < 0 ? [] : [`${gapCount}`], kind: "idle"})}] : []),
    ...ends.flatMap(({port, peer}) => [
      {title: `${port} to ${run.names[peer]}`, look: line(port, "signal")},
      {title: `${port} senses`, look: line(port, "sensed")},
    ]),
  ];
}

function drawWaveforms(svg, run, node, moment) {
  const size = 0.85 * remPx();
  const rowHeight = 1.6 * size;
  const rows = waveformRows(run, node);
  svg.replaceChildren();
  svg.setAttribute("height", (rows.length + 1) * rowHeight);
  const width = svg.clientWidth;
  const fitting = room => text => textWidth(text, size, "normal") < room;
  const left = Math.min(width / 4, Math.max(...rows.map(row => textWidth(row.title, size, "normal"))) + 12);
  const history = run.histories[node];
  const columns = Math.min(history.length, Math.max(1, Math.floor((width - left) / (6.5 * size))));
  const pitch = (width - left - 2) / columns;
  const now = run.newest(node, moment);
  const first = Math.max(0, Math.min(history.length - columns, now - (columns >> 1)));
  const frames = history.slice(first, first + columns);

  shape(svg, "rect", {class: "now", x: left + (now - first) * pitch, width: pitch, height: "100%"});
  shape(svg, "text", {y: rowHeight / 2}, "from, µs");
  frames.forEach((frame, i) => shape(svg, "text", {x: left + i * pitch + 4, y: rowHeight / 2}, (frame.ns / 1000).toFixed(3)));
  rows.forEach(({title, look}, number) => {
    const row = shape(svg, "g", {class: "wave", transform: `translate(0 ${(number + 1.5) * rowHeight})`});
    shape(row, "text", {class: "port"}, withoutMiddle(title, fitting(left - 6)));
    const looks = frames.map(look);
    for (let from = 0, to = 1; from < columns; from = to++) {
      const {wordings, kind = "", style = ""} = looks[from];
      while (to < columns && looks[to].wordings[0] === wordings[0]) to++;
      const [x0, x1, y] = [left + from * pitch, left + to * pitch, 0.4 * rowHeight];
      const d = wordings.length ? `M${x0} 0l4 ${-y}H${x1 - 4}L${x1} 0l-4 ${y}H${x0 + 4}z` : `M${x0} 0H${x1}`;
      shape(shape(row, "path", {d, class: kind, style}), "title", {}, wordings[0] ?? "idle");
      shape(row, "text", {class: "value", x: x0 + 7}, wordings.find(fitting(x1 - x0 - 10)) ?? "");
    }
  });
}
