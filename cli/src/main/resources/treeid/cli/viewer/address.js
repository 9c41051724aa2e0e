// The address names the moment shown and the node picked, as in #12.5&node=hub.

function readAddress(run) {
  const [place, ...rest] = location.hash.slice(1).split("&");
  return {
    place: Math.max(0, Math.min(run.steps.length - 1, Number(place) || 0)),
    picked: run.names.indexOf(new URLSearchParams(rest.join("&")).get("node")),
  };
}

/** Browsers refuse a page that rewrites its address too often, so a short burst is written at once and the rest a little late. */
function createAddress(run) {
  const INTERVAL_MS = 350;
  const BURST = 20;
  let spentUntilMs = 0;
  let timer;

  function write(place, picked, playing) {
    clearTimeout(timer);
    const hash = `#${place}${picked < 0 ? "" : `&${new URLSearchParams({node: run.names[picked]})}`}`;
    if (hash === (location.hash || "#0")) return;
    const waitMs = spentUntilMs - performance.now() - (playing ? 0 : BURST * INTERVAL_MS);
    if (waitMs > 0) return void (timer = setTimeout(write, waitMs, place, picked, playing));
    spentUntilMs = Math.max(spentUntilMs, performance.now()) + INTERVAL_MS;
    history.replaceState(null, "", hash);
  }

  return write;
}
