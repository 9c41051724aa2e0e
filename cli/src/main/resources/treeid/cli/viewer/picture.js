// Draws the bus at a moment.

const NAME_SIZE = 27;
const TEXT_SIZE = 22;
const ROW_HEIGHT = 26;

/** The scale at which the smallest text is 11 px high. */
const READABLE_SCALE = 11 / TEXT_SIZE;

/** Up to this size, states and signals are spelt out in the picture, if the window has room. */
const ROOMY_NODES = 8;

function arrange(run, roomy, {width, height, fullScale}) {
  const nameRoom = roomy ? 320 : run.names.length <= 24 ? 220 : 140;
  const names = shortNames(run.names, text => textWidth(text, NAME_SIZE) <= nameRoom);
  const box = {
    width: Math.max(roomy ? 256 : 88, ...names.map(name => textWidth(name, NAME_SIZE) + 14)),
    height: (run.arbitrates ? 4 : 3) * ROW_HEIGHT + (roomy ? 14 : 6),
  };
  const cableLength = roomy ? {x: run.names.length <= 2 ? 420 : 200, y: 100} : {x: 70, y: 64};
  const places = layOut(run, box, cableLength, {width: width / fullScale, height: height / fullScale});
  const lane = roomy ? 12 : 8;
  const paths = routeCables(run, places, box, lane);
  const view = bounds([...places, ...paths.map(path => path(0.5))], {width: box.width + 24, height: box.height + 24});
  const fitScale = Math.min(width / view.width, height / view.height, fullScale);
  if (roomy) Object.assign(view, {x: view.x + (view.width - width / fitScale) / 2, width: width / fitScale});
  return {roomy, names, box, places, lane, paths, view, fitScale};
}

/** Lays the bus out for the room that the picture has now. */
function createPicture(svg, run) {
  const room = {width: svg.clientWidth || 1, height: svg.clientHeight || 1, fullScale: remPx() / 15};
  const spelt = run.names.length <= ROOMY_NODES && arrange(run, true, room);
  const plan = spelt?.fitScale >= READABLE_SCALE ? spelt : arrange(run, false, room);
  const {roomy, names, box, places} = plan;
  svg.replaceChildren();
  const drawCables = createCables(svg, run, plan);
  const groups = places.map(({x, y}, node) => shape(svg, "g", {transform: `translate(${x} ${y})`, "data-node": node}));
  const drawn = [];

  function drawNode(node, frame, stuck) {
    const group = groups[node];
    group.replaceChildren();
    shape(group, "title", {}, `${run.names[node]}: ${frame.state} ${run.titles[frame.state]}`);
    shape(group, "rect", {x: -box.width / 2, y: -box.height / 2, ...box, rx: 10});
    const id = frame.phyId < 0 ? "" : ` #${frame.phyId}`;
    const tag = [stuck && "STUCK", frame.root && "ROOT", frame.loop && "LOOP", frame.state === "T3" && frame.coin, roomy && id.trim()].filter(Boolean);
    const registers = roomy ? `gap ${frame.gapCount}${frame.holdOff ? ", root hold-off" : ""}` : `g${frame.gapCount}${frame.holdOff ? " H" : ""}`;
    const rows = 2 + (tag.length > 0) + (frame.gapCount >= 0);
    let row = -(rows + 1) / 2;
    const nextY = () => ++row * ROW_HEIGHT;
    shape(group, "text", {class: "name", y: nextY() - 1, "font-size": NAME_SIZE}, names[node]);
    shape(group, "text", {class: "state", y: nextY() - 1}, roomy ? `${frame.state} ${run.titles[frame.state]}` : frame.state + id);
    if (frame.gapCount >= 0) shape(group, "text", {class: "registers", y: nextY() - 1}, registers);
    if (!tag.length) return;
    const text = roomy ? tag.join(" ") : tag[0];
    const width = textWidth(text, TEXT_SIZE) + 14;
    const pill = shape(group, "g", {class: frame.loop || stuck ? "tag alarm" : "tag", transform: `translate(0 ${nextY() + 1})`});
    shape(pill, "rect", {x: -width / 2, y: -12, width, height: 24, rx: 12});
    shape(pill, "text", {}, text);
  }

  svg.setAttribute("font-size", TEXT_SIZE);
  return {
    ...plan,
    draw(moment, picked) {
      drawCables(moment);
      groups.forEach((group, node) => {
        const frame = run.now(node, moment);
        const stuck = run.isStuck(node, moment);
        group.setAttribute("class", `node ${frame.phase}${stuck ? " stuck" : ""}${moment.actor === node ? " acting" : ""}${picked === node ? " picked" : ""}`);
        if (drawn[node] !== frame || stuck) drawNode(node, frame, stuck);
        drawn[node] = stuck ? null : frame;
      });
    },
  };
}
