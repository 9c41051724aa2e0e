// The recording: what each node shows at any moment, and the steps worth telling.

const PHASES = {reset: "Bus reset", tree: "Tree identify", contention: "Root contention", self: "Self-ID", arbitration: "Arbitration", idle: "Idle"};

function phaseOf(state) {
  if (state === "T3") return "contention";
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

/** Each node's frames, and the steps: the frames that have a sentence, and the start and the end of each generation. */
function readSteps(data, read) {
  const blank = {index: -1, ns: 0, state: "A0", phase: "idle", phyId: -1, gapCount: -1, ports: []};
  const histories = data.names.map(() => [blank]);
  for (const row of data.initial) histories[row[1]][0] = read(row, -1);
  const neighbours = data.names.map((_, node) => data.cables.flatMap(([a, , b]) => (a === node ? [b] : b === node ? [a] : [])));
  const nodesIn = {reset: 0, contention: 0, tree: 0, self: 0, arbitration: 0, idle: data.names.length};
  const steps = [];
  let generation = 0;
  const tell = (sentence, ns, index, actor) => {
    const phase = steps.length ? Object.keys(nodesIn).find(name => nodesIn[name]) : "reset";
    steps.push({sentence, ns, index, actor, phase, generation});
  };
  const passGenerations = (ns, index) => {
    for (let next; (next = data.generations[generation + 1])?.ns <= ns; ) {
      tell(`Generation ${generation + 1} ends. ${data.generations[generation].outcome}`, next.ns, index);
      generation++;
      tell(next.opening, next.ns, index);
    }
  };

  tell(data.generations[0].opening || "The bus is powered up, and no node drives a cable yet.", 0, -1);
  data.frames.forEach((row, index) => {
    const frame = read(row, index);
    passGenerations(frame.ns, index - 1);
    const before = histories[frame.node].at(-1);
    // RX serves both self-ID and arbitration, so it takes the phase of the sender.
    if (frame.state === "RX") {
      const arbitrating = neighbours[frame.node].some(peer => histories[peer].at(-1).phase === "arbitration");
      frame.phase = before.state === "RX" ? before.phase : arbitrating ? "arbitration" : "self";
    }
    const decided = /^(T[12]|S)/.test(frame.state) || (frame.phyId >= 0 && !/^(R[01]|T[03])/.test(frame.state));
    frame.root = decided && frame.ports.every(port => port.role !== "PARENT");
    nodesIn[before.phase]--;
    nodesIn[frame.phase]++;
    histories[frame.node].push(frame);
    if (frame.sentence) tell(frame.sentence, frame.ns, index, frame.node);
  });
  passGenerations(data.endNs, data.frames.length - 1);
  const ending = data.cut ? "The recording stops here, but the run went on." : `The run ends. ${data.generations[generation].outcome}`;
  tell(ending, data.endNs, data.frames.length - 1);
  steps.at(-1).phase = steps.at(-2).phase;
  return {histories, steps};
}

function readRun(data) {
  const settings = data.ports.map(([role, signal, sensed]) => ({role, signal, sensed}));
  const read = ([ns, node, state, loop, coin, phyId, sentence, gapCount, holdOff, ...ports], index) =>
    ({index, ns, node, state, phase: phaseOf(state), loop, coin, phyId, sentence, gapCount, holdOff, ports: ports.map(port => settings[port])});
  const {histories, steps} = readSteps(data, read);
  const anyFrame = test => histories.some(history => history.some(test));
  const lastRooted = histories.map(history => history.findLast(frame => frame.root && frame.ports.some(port => port.role === "CHILD"))?.index ?? -1);

  const rightToLeft = data.names.filter(name => /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name)).sort((one, other) => other.length - one.length);
  const anyOfThem = new RegExp(rightToLeft.map(name => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|") || "(?!)", "g");

  return {
    names: data.names,
    titles: data.states,
    generations: data.generations,
    warnings: data.warnings,
    cables: data.cables.map(([a, aPort, b, bPort, delayNs]) => ({a, aPort, b, bPort, delayNs})),
    signals: new Set(settings.map(setting => setting.signal)),
    numbers: anyFrame(frame => frame.phyId >= 0),
    arbitrates: anyFrame(frame => frame.gapCount >= 0),
    histories,
    steps,
    lastRoot: lastRooted.indexOf(Math.max(0, ...lastRooted)),

    /** A text in which right-to-left names do not reorder what stands beside them. */
    isolated: text => text.replace(anyOfThem, "\u2068$&\u2069"),

    isStuck: (node, moment) => data.stuck && moment.number === steps.length - 1 && histories[node].at(-1).phase.match(/reset|tree|contention/) !== null,

    /** The place in a node's history of the frame that it shows at a moment. */
    newest(node, moment) {
      return lastWhere(histories[node], frame => frame.index <= moment.index && frame.ns <= moment.ns);
    },

    /** A node's frames up to a moment, newest first. */
    *past(node, moment) {
      for (let i = this.newest(node, moment); i >= 0; i--) yield histories[node][i];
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
