// Draws the cables, and the signals and labels beside them, clear of the nodes' boxes.

const LABEL_SIZE = 22;

/** In a tree, cables join the edges that face each other, and so never pass behind a third node. */
function socket(place, peer, box) {
  const [dx, dy] = [peer.x - place.x, peer.y - place.y];
  const [x, y] = place.levels === "y"
    ? [0.4 * Math.tanh(dx / (3 * box.width)), Math.sign(dy) / 2]
    : [Math.sign(dx) / 2, 0.4 * Math.tanh(dy / (2 * box.height))];
  return {x: place.x + x * box.width, y: place.y + y * box.height};
}

/** The visible part of a cable, as a function of the share of its length and a distance to its side. */
function route(from, to, bow, box) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const control = t => length
    ? {x: from.x + (to.x - from.x) * t - ((to.y - from.y) / length) * bow, y: from.y + (to.y - from.y) * t + ((to.x - from.x) / length) * bow}
    : {x: from.x + (t - 0.5) * 7 * (box.width / 4 + Math.abs(bow) / 3), y: from.y + Math.sign(bow) * (box.height + 40) + bow};
  const [c, d] = [control(1 / 3), control(2 / 3)];
  const mix = (t, k) => (1 - t) ** 3 * from[k] + 3 * (1 - t) ** 2 * t * c[k] + 3 * (1 - t) * t * t * d[k] + t ** 3 * to[k];
  const inside = (t, p) => Math.abs(mix(t, "x") - p.x) < box.width / 2 && Math.abs(mix(t, "y") - p.y) < box.height / 2;
  let [first, last] = [0, 1];
  while (first < 0.49 && inside(first, from)) first += 0.002;
  while (last > 0.51 && inside(last, to)) last -= 0.002;
  return (share, side = 0) => {
    const t = first + (last - first) * share;
    const [x, y] = [mix(t, "x"), mix(t, "y")];
    const angle = Math.atan2(mix(t + 0.001, "y") - y, mix(t + 0.001, "x") - x);
    return {x: x - Math.sin(angle) * side, y: y + Math.cos(angle) * side, degrees: (angle * 180) / Math.PI};
  };
}

function trace(path, from, to, side) {
  const points = Array.from({length: 17}, (_, i) => path(from + ((to - from) * i) / 16, side));
  return points.map(({x, y}) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

function arrowhead(parent, {x, y, degrees}, size, attributes) {
  const points = `0,0 ${-1.7 * size},${size} ${-1.7 * size},${-size}`;
  shape(parent, "polygon", {points, transform: `translate(${x} ${y}) rotate(${degrees})`, ...attributes});
}

function covers(area, {x, y}, margin) {
  return Math.abs(x - area.x) < area.width / 2 + margin && Math.abs(y - area.y) < area.height / 2 + margin;
}

/** The longest stretch of a path that has some room free of boxes on both sides. */
function clearStretch(path, room, boxes) {
  const SAMPLES = 50;
  let best = null;
  for (let i = 0, from = 0; i <= SAMPLES; i++) {
    const sides = [path(i / SAMPLES, -room), path(i / SAMPLES, room)];
    if (boxes.some(box => sides.some(point => covers(box, point, 5)))) from = i + 1;
    else if (i - from > (best ? best.to - best.from : 0)) best = {from, to: i};
  }
  const {from, to} = best ?? {from: 0, to: SAMPLES};
  return (share, side) => path((from + (to - from) * share) / SAMPLES, side);
}

function reversed(path) {
  return (share, side = 0) => {
    const point = path(1 - share, -side);
    return {...point, degrees: point.degrees + 180};
  };
}

/** Each cable's path. Cables between the same two nodes bow apart. */
function routeCables(run, places, box, lane) {
  /** 1 if there is more room below a node than above it, or else -1. */
  function freeSide(node) {
    const peers = run.cables.flatMap(({a, b}) => (a === node ? [b] : b === node ? [a] : []));
    return peers.reduce((sum, peer) => sum + places[peer].y - places[node].y, 0) < 0 ? 1 : -1;
  }

  return run.cables.map(cable => {
    const twins = run.cables.filter(({a, b}) => (a === cable.a && b === cable.b) || (a === cable.b && b === cable.a));
    const rank = twins.indexOf(cable);
    const bow = cable.a === cable.b
      ? freeSide(cable.a) * (30 + rank * 60)
      : (rank - (twins.length - 1) / 2) * Math.sign(cable.b - cable.a) * lane * 10;
    const [from, to] = [places[cable.a], places[cable.b]];
    return from.levels && !bow
      ? route(socket(from, to, box), socket(to, from, box), 0, {width: 0, height: 0})
      : route(from, to, bow, box);
  });
}

/** Returns what draws the cables at a moment. */
function createCables(svg, run, {places, paths, box, lane, roomy, view}) {
  const boxes = places.map(({x, y}) => ({x, y, ...box}));
  const cables = run.cables.map(({a, aPort, b, bPort, delayNs}, i) => {
    const clear = clearStretch(paths[i], 1.9 * lane, boxes);
    return {
      ends: [{node: a, port: aPort, path: clear}, {node: b, port: bPort, path: reversed(clear)}],
      delayNs,
      wire: shape(svg, "polyline", {points: trace(paths[i], 0, 1, 0), "data-cable": `${run.names[a]} -- ${run.names[b]}`}),
      samples: Array.from({length: 31}, (_, k) => paths[i](k / 30)),
    };
  });
  const layer = shape(svg, "g", {});
  let labels = [];

  /** A label that would cover something is left out; the legend has the same words. */
  function drawLabel(text, colour, cable, path) {
    const size = {width: textWidth(text, LABEL_SIZE), height: 1.25 * LABEL_SIZE};
    const touches = (a, b) => covers({...a, width: a.width + b.width, height: a.height + b.height}, b, 3);
    const spot = [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95].map(share => {
      const angle = (path(share).degrees * Math.PI) / 180;
      return {...path(share, 1.9 * lane + (Math.abs(Math.sin(angle)) * size.width + Math.abs(Math.cos(angle)) * size.height) / 2), ...size};
    }).find(area => ![...boxes, ...labels].some(other => touches(area, other))
      && Math.abs(area.x - view.x - view.width / 2) < (view.width - area.width) / 2
      && !cables.some(other => other !== cable && other.samples.some(point => covers(area, point, 1.9 * lane))));
    if (!spot) return;
    labels.push(spot);
    shape(layer, "text", {class: "label", x: spot.x, y: spot.y, style: `fill:${colour}`, "font-size": LABEL_SIZE}, text);
  }

  function drawLane(cable, {node, port, path}, moment) {
    const span = 2 * Math.hypot(path(0.5).x - path(0).x, path(0.5).y - path(0).y) || 1;
    // A new signal starts with some length, so that it shows at the very step that sends it.
    const least = Math.min(0.8, Math.max(0.25, (2.2 * lane) / span));
    const along = share => least + (1 - least) * share;
    let labelled = !roomy;
    run.inFlight(node, port, cable.delayNs, moment).forEach(({signal, from, to}, i) => {
      if (signal === "IDLE") return;
      const {label, colour, dashes} = signalLook(signal);
      const [start, end] = [i ? along(from) : 0, along(to)];
      const points = trace(path, start, Math.max(start, end - 1.2 * lane / span), lane);
      shape(layer, "polyline", {class: "signal", points, style: `stroke:${colour}`, "stroke-dasharray": dashes, "stroke-width": lane * 0.65});
      arrowhead(layer, path(end, lane), lane * 0.9, {class: "head", style: `fill:${colour}`});
      if (!labelled) drawLabel(label, colour, cable, path);
      labelled = true;
    });
  }

  function drawCable(cable, mark, moment) {
    const {ends, wire} = cable;
    wire.setAttribute("class", `wire ${mark}`);
    if (mark === "unplugged") return void shape(layer, "text", {class: "cross", x: ends[0].path(0.5).x, y: ends[0].path(0.5).y}, "×");
    if (mark === "spare") drawLabel("unplug", "var(--red)", cable, ends[0].path);
    const roles = ends.map(({node, port}) => run.now(node, moment).ports[port]?.role);
    ends.forEach(end => drawLane(cable, end, moment));
    ends.forEach((end, i) => {
      if (roles[i] === "PARENT" && roles[1 - i] === "CHILD") arrowhead(layer, end.path(0.6), lane * 1.1, {class: "parent"});
    });
  }

  return moment => {
    layer.replaceChildren();
    labels = [];
    cables.forEach((cable, i) => drawCable(cable, run.generations[moment.generation].cables[i], moment));
  };
}
