// Joins the picture, the timeline and the controls.

function startPlayer() {
  const part = id => document.getElementById(id);
  const run = readRun(JSON.parse(part("data").textContent));
  const timeline = createTimeline(run.steps);
  const writeAddress = createAddress(run);
  const camera = createCamera(part("bus"), node => pick(node === picked ? -1 : node));
  let {place, picked} = readAddress(run);
  let picture, explain, moment;
  let animation = null;

  function write(id, text) {
    // A screen reader speaks at every write.
    const shown = run.isolated(text);
    if (part(id).textContent !== shown) part(id).textContent = shown;
  }

  function show(target) {
    const before = moment;
    place = target;
    moment = timeline.momentAt(place);
    picture.draw(moment, picked);
    explain(moment);
    write("sentence", run.steps[moment.number].sentence);
    part("sentence").classList.toggle("long", run.steps[moment.number].sentence.length > 130);
    write("generation", run.generations[moment.generation].opening);
    write("clock", `${(moment.ns / 1000).toFixed(3)} µs`);
    write("step", `Step ${moment.number} of ${run.steps.length - 1}`);
    part("scrub").value = moment.position / timeline.length;
    part("cursor").style.left = `${(100 * moment.position) / timeline.length}%`;
    if (picked >= 0) drawWaveforms(part("waveforms"), run, picked, moment);
    if (moment.number !== before?.number) camera.reveal(picked < 0 ? moment.actor : picked);
    writeAddress(place, picked, animation !== null);
  }

  /** The picture gets the room that the other parts leave, so they are filled first. */
  function arrangePage() {
    moment = undefined;
    part("follow").value = picked;
    part("panel").hidden = picked < 0;
    if (picked >= 0) drawWaveforms(part("waveforms"), run, picked, timeline.momentAt(place));
    drawTimeline({track: part("track"), phases: part("phases"), folds: part("folds"), generations: part("generations")}, timeline);
    write("generation", run.generations[0].opening);
    write("sentence", "");
    createLegend(part("legend"), run, run.names.length <= ROOMY_NODES);
    picture = createPicture(part("bus"), run);
    explain = createLegend(part("legend"), run, picture.roomy);
    camera.open(picture);
    show(place);
  }

  function pick(node) {
    picked = node;
    arrangePage();
  }

  function jump(target) {
    cancelAnimationFrame(animation);
    animation = null;
    write("play", "Play");
    show(target);
  }

  function toggle() {
    if (animation !== null) return jump(place);
    let position = place === run.steps.length - 1 ? 0 : moment.position;
    let lastMs;
    const advance = nowMs => {
      position += (Math.min(250, nowMs - (lastMs ?? nowMs)) / 1000) * part("speed").value;
      lastMs = nowMs;
      if (position >= timeline.length) return jump(run.steps.length - 1);
      show(timeline.placeAt(position));
      animation = requestAnimationFrame(advance);
    };
    write("play", "Pause");
    animation = requestAnimationFrame(advance);
  }

  const toPosition = position => jump(timeline.placeAt(position));
  const next = marks => toPosition(marks.find(mark => mark.start > moment.position)?.start ?? timeline.length);
  const previous = marks => toPosition(marks.findLast(mark => mark.start < moment.position)?.start ?? 0);
  const events = () => (picked < 0 ? timeline.spans : timeline.spans.filter(span => span.actor === picked));
  const zoom = factor => {
    camera.zoom(factor);
    camera.reveal(picked);
  };
  const keys = {
    " ": toggle,
    ArrowRight: () => next(events()),
    ArrowLeft: () => previous(events()),
    // Presenters' remote controls send these two.
    PageDown: () => next(events()),
    PageUp: () => previous(events()),
    ArrowDown: () => next(timeline.phaseStarts),
    ArrowUp: () => previous(timeline.phaseStarts),
    "]": () => next(timeline.generationStarts),
    "[": () => previous(timeline.generationStarts),
    Home: () => jump(0),
    End: () => jump(run.steps.length - 1),
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: () => camera.zoom(0),
    Escape: () => (part("result").open ? (part("result").open = false) : pick(-1)),
  };

  /** Whether the focused control has a use of its own for a key. A closed list has none: Enter opens it. */
  function isTaken({target, key}) {
    if (target.closest("details[open]")) return key !== "Escape";
    return key === " " && target.matches("button, summary");
  }

  addEventListener("keydown", event => {
    if (!keys[event.key] || isTaken(event) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  addEventListener("resize", arrangePage);
  addEventListener("hashchange", () => {
    const named = readAddress(run);
    jump(named.place);
    if (named.picked !== picked) pick(named.picked);
  });
  const buttons = {play: " ", next: "ArrowRight", back: "ArrowLeft", closer: "+", farther: "-", fit: 0};
  for (const [id, key] of Object.entries(buttons)) part(id).onclick = keys[key];
  part("scrub").oninput = event => toPosition(event.target.value * timeline.length);
  part("follow").onchange = event => pick(Number(event.target.value));
  run.names.forEach((name, node) => shape(part("follow"), "option", {value: node}, name));
  run.warnings.forEach(warning => shape(part("warnings"), "li", {}, run.isolated(`Warning: ${warning}`)));
  if (run.steps.length > 100) part("speed").value = "4";
  arrangePage();
}

startPlayer();
