// Where the nodes go. Several arrangements are tried, and the one that can be drawn largest wins.

function spanningTree(neighbours, top) {
  const children = neighbours.map(() => []);
  const depth = neighbours.map(() => -1);
  const order = [top];
  depth[top] = 0;
  for (const node of order) {
    for (const peer of neighbours[node]) {
      if (depth[peer] >= 0) continue;
      depth[peer] = depth[node] + 1;
      children[node].push(peer);
      order.push(peer);
    }
  }
  return {top, children, depth, order};
}

/** Each node's place across its level: subtrees sit as close as their outlines allow, under a centred parent. */
function tidy({top, children, order}) {
  const offset = children.map(() => 0);
  const outline = node => {
    const levels = [];
    for (const child of children[node]) {
      const below = outline(child);
      const shift = Math.max(0, ...below.slice(0, levels.length).map(([left], i) => levels[i][1] + 1 - left));
      below.forEach(([left, right], i) => (levels[i] = [levels[i]?.[0] ?? left + shift, right + shift]));
      offset[child] = shift;
    }
    const middle = levels.length ? (levels[0][0] + levels[0][1]) / 2 : 0;
    children[node].forEach(child => (offset[child] -= middle));
    return [[0, 0], ...levels.map(([left, right]) => [left - middle, right - middle])];
  };
  outline(top);
  for (const node of order) children[node].forEach(child => (offset[child] += offset[node]));
  return offset;
}

/** A chain, folded into rows. */
function snake(depth, columns, pitch) {
  return depth.map(place => {
    const row = Math.floor(place / columns);
    return {x: (row % 2 ? columns - 1 - (place % columns) : place % columns) * pitch.x, y: row * pitch.y};
  });
}

/** For any graph: distances on the page approach distances in hops (stress majorisation), so loops open up. */
function relaxed(trees) {
  const size = trees.length;
  const points = [];
  let placed = 0;
  const visit = node => {
    const angle = (2 * Math.PI * placed++) / size;
    points[node] = {x: size * Math.cos(angle), y: size * Math.sin(angle)};
    trees[0].children[node].forEach(visit);
  };
  visit(0);
  for (let round = 0; round < 300; round++) {
    for (let i = 0; i < size; i++) {
      const p = points[i];
      let x = 0, y = 0, total = 0;
      for (let j = 0; j < size; j++) {
        if (i === j) continue;
        const q = points[j], hops = trees[i].depth[j];
        const dx = p.x - q.x, dy = p.y - q.y, weight = 1 / (hops * hops);
        const stretch = hops / (Math.sqrt(dx * dx + dy * dy) || 1);
        x += (q.x + dx * stretch) * weight;
        y += (q.y + dy * stretch) * weight;
        total += weight;
      }
      points[i] = {x: x / total, y: y / total};
    }
  }
  return points;
}

/** Turns points by an angle, stretches them to the screen's shape and moves them apart until no boxes touch. */
function spread(points, angle, box, pitch, aspect) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map(({x, y}) => ({x: x * cos - y * sin, y: x * sin + y * cos}));
  const {width, height} = bounds(turned, {width: 0.01, height: 0.01});
  const wide = Math.min(3.5, Math.max(1, (aspect * height) / width));
  let scale = Math.max(pitch.x / wide, pitch.y);
  turned.forEach((p, i) => turned.slice(0, i).forEach(q => {
    const apart = Math.max((Math.abs(p.x - q.x) * wide) / (box.width + 44), Math.abs(p.y - q.y) / (box.height + 44));
    scale = Math.max(scale, 1 / Math.max(apart, 1e-4));
  }));
  return turned.map(({x, y}) => ({x: x * wide * scale, y: y * scale}));
}

function bounds(points, box) {
  const [xs, ys] = [points.map(p => p.x), points.map(p => p.y)];
  const [x, y] = [Math.min(...xs) - box.width / 2, Math.min(...ys) - box.height / 2];
  return {x, y, width: Math.max(...xs) + box.width / 2 - x, height: Math.max(...ys) + box.height / 2 - y};
}

/** The centre of each node's box, given the length that a cable needs and the room that shows the bus at full size. */
function layOut(run, box, cableLength, room) {
  const aspect = room.width / room.height;
  if (run.names.length === 1) return [{x: 0, y: 0}];
  const neighbours = run.names.map(() => new Set());
  for (const {a, b} of run.cables.filter(cable => cable.a !== cable.b)) {
    neighbours[a].add(b);
    neighbours[b].add(a);
  }
  const trees = neighbours.map((_, node) => spanningTree(neighbours, node));
  const pitch = {x: box.width + cableLength.x, y: box.height + cableLength.y};
  const options = [];
  const offer = (liking, points) => {
    const {width, height} = bounds(points, box);
    options.push({points, merit: liking / Math.max(width, height * aspect, room.width)});
  };

  const acyclic = neighbours.reduce((ends, peers) => ends + peers.size, 0) === 2 * (trees.length - 1);
  if (acyclic && neighbours.every(peers => peers.size <= 2)) {
    const {depth} = trees[neighbours.findIndex(peers => peers.size === 1)];
    for (let columns = trees.length; columns >= 1; columns--) offer(1.5, snake(depth, columns, pitch));
  } else if (acyclic) {
    const height = tree => Math.max(...tree.depth);
    const centred = trees.reduce((best, tree) => (height(tree) < height(best) ? tree : best));
    for (const [tree, liking] of [[trees[run.lastRoot] ?? centred, 1.7], [centred, 1.25]]) {
      const across = tidy(tree);
      const row = across.map(place => ({x: place * (box.width + cableLength.x / 8), y: 0}));
      // A wide tree leaves height to spare, which makes its slanting cables easier to tell apart.
      const level = Math.max(pitch.y, (bounds(row, box).width / aspect - box.height) / height(tree));
      offer(liking, row.map(({x}, node) => ({x, y: tree.depth[node] * level, levels: "y"})));
      offer(liking * 0.85, across.map((place, node) => ({x: tree.depth[node] * pitch.x, y: place * (box.height + 26), levels: "x"})));
    }
  }
  const loose = relaxed(trees);
  for (let turn = 0; turn < 36; turn++) offer(1, spread(loose, (turn * Math.PI) / 36, box, pitch, aspect));
  const {points} = options.reduce((best, option) => (option.merit > best.merit ? option : best));
  // Width to spare goes into longer cables.
  const {width, height} = bounds(points, box);
  const wider = Math.max(1, Math.min(2.5, (height * aspect - box.width) / (width - box.width + 1)));
  return points.map(point => ({...point, x: point.x * wider}));
}
