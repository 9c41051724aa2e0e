// The recording: what each node shows at any moment, and the steps worth telling.

const PHASES = {reset: "Bus reset", tree: "Tree identify", contention: "Root contention", self: "Self-ID", arbitration: "Arbitration", idle: "Idle"};

function phaseOf(state) {
  if (state === "T3") return "contention";
  if (state === "RX") return "self";
  if (["A1", "A2", "TX"].includes(state)) return "arbitration";
  return {R: "reset", T: "tree", S: "self"}[state[0]] ?? "idle";
}

/** The last index whose item passes a test that holds for a prefix of the list, or else 0. */
function lastWhere(list, test) {
  let low = 0;
  for (let high = list.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (test(list[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}

function ending(names, frames) {
  const roots = frames.filter(frame => frame.root).map(frame => names[frame.node]);
  const loops = frames.filter(frame => frame.loop && frame.state === "T0").length;
  const rooted = roots.length === 1 ? `${roots[0]} as root` : roots.length ? `${roots.length} roots` : "no root";
  if (loops) return `The run ends with ${rooted}: a loop keeps ${loops === 1 ? "1 node" : `${loops} nodes`} waiting.`;
  if (frames.some(frame => /^(R[01]|T[0-3])/.test(frame.state))) return `The run ends with ${rooted}, before tree identify is complete.`;
  return `The run ends with ${rooted}${frames.every(frame => frame.phyId >= 0) ? ", and every node has its phy ID" : ""}.`;
}

function readRun(data) {
  const settings = data.ports.map(([role, signal]) => ({role, signal}));
  const read = ([ns, node, state, loop, coin, phyId, sentence, ...ports], index) =>
    ({index, ns, node, state, loop, coin, phyId, sentence, ports: ports.map(port => settings[port])});
  const blank = {index: -1, ns: 0, state: "A0", phyId: -1, ports: []};
  const histories = data.names.map(() => [blank]);
  for (const row of data.initial) histories[row[1]][0] = read(row, -1);

  const states = data.names.map(() => "A0");
  const steps = [{index: -1, ns: 0, phase: "reset", sentence: "The bus is powered up, and no node drives a cable yet."}];
  let lastRoot = -1;
  data.frames.map(read).forEach(frame => {
    frame.root = /^(T[12]|S|RX)/.test(frame.state) || frame.phyId >= 0;
    frame.root &&= frame.ports.every(port => port.role !== "PARENT");
    if (frame.root && frame.ports.some(port => port.role === "CHILD")) lastRoot = frame.node;
    histories[frame.node].push(frame);
    states[frame.node] = frame.state;
    if (!frame.sentence) return;
    const present = new Set(states.map(phaseOf));
    const phase = ["reset", "contention", "tree", "self"].find(name => present.has(name)) ?? "idle";
    steps.push({index: frame.index, actor: frame.node, ns: frame.ns, phase, sentence: frame.sentence});
  });
  const sentence = data.cut ? "The recording stops here, but the run went on." : ending(data.names, histories.map(history => history.at(-1)));
  steps.push({index: data.frames.length, ns: data.endNs, phase: steps.at(-1).phase, sentence});

  return {
    names: data.names,
    titles: data.states,
    cables: data.cables.map(([a, aPort, b, bPort, delayNs]) => ({a, aPort, b, bPort, delayNs})),
    signals: new Set(settings.map(setting => setting.signal)),
    unplugs: data.cables.some(([node, port]) => histories[node].some(frame => frame.ports[port]?.role === "UNPLUGGED")),
    numbers: histories.flat().some(frame => frame.phyId >= 0),
    steps,
    lastRoot,

    /** A node's frames up to a moment, newest first. */
    *past(node, moment) {
      const history = histories[node];
      const newest = lastWhere(history, frame => frame.index <= moment.index && frame.ns <= moment.ns);
      for (let i = newest; i >= 0; i--) yield history[i];
    },

    now(node, moment) {
      return this.past(node, moment).next().value;
    },

    /** What a port has put on its cable: stretches from 0 at the port to 1 at the peer. */
    inFlight(node, port, delayNs, moment) {
      const stretches = [];
      let from = 0;
      for (const frame of this.past(node, moment)) {
        const signal = frame.ports[port]?.signal ?? "IDLE";
        const age = moment.ns - frame.ns;
        const to = frame.index < 0 || age >= delayNs ? 1 : age / delayNs;
        if (stretches.at(-1)?.signal === signal) stretches.at(-1).to = to;
        else stretches.push({signal, from, to});
        if (to === 1) break;
        from = to;
      }
      return stretches;
    },
  };
}
