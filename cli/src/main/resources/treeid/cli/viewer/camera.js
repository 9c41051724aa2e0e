// Zoom and pan, by wheel, drag and pinch. A press that does not move picks a node.

function createCamera(svg, pick) {
  const MOST_SCALE = 4;
  let picture, centre, scale;
  let wantedScale = READABLE_SCALE;

  function apply() {
    const {view, fitScale} = picture;
    scale = Math.max(fitScale, wantedScale);
    const [width, height] = [svg.clientWidth / scale, svg.clientHeight / scale];
    const within = (value, start, size, room) =>
      room >= size ? start + size / 2 : Math.max(start + room / 2, Math.min(start + size - room / 2, value));
    // While all is in view, a long sentence that takes room from the picture shrinks it instead of cropping it.
    const shown = scale === fitScale ? {width: Math.max(width, view.width), height: Math.max(height, view.height)} : {width, height};
    centre = {x: within(centre.x, view.x, view.width, shown.width), y: within(centre.y, view.y, view.height, shown.height)};
    svg.setAttribute("viewBox", `${centre.x - shown.width / 2} ${centre.y - shown.height / 2} ${shown.width} ${shown.height}`);
  }

  /** Keeps the point under the pointer where it is. */
  function zoom(factor, pointer) {
    const area = svg.getBoundingClientRect();
    const [dx, dy] = pointer ? [pointer.clientX - area.x - area.width / 2, pointer.clientY - area.y - area.height / 2] : [0, 0];
    const next = Math.max(picture.fitScale, Math.min(MOST_SCALE, scale * factor));
    centre = {x: centre.x + dx / scale - dx / next, y: centre.y + dy / scale - dy / next};
    wantedScale = next === picture.fitScale ? 0 : next;
    apply();
  }

  const pointers = new Map();
  let press = null;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  svg.onpointerdown = event => {
    if (event.button !== 0) return;
    press = pointers.size ? null : {event, node: event.target.closest(".node")?.dataset.node};
    pointers.set(event.pointerId, event);
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    if (press && apart(event, press.event) > 6) press = null;
    const other = [...pointers.values()].find(pointer => pointer !== event);
    if (other) return zoom(apart(event, other) / (apart(last, other) || 1), other);
    centre = {x: centre.x - (event.clientX - last.clientX) / scale, y: centre.y - (event.clientY - last.clientY) / scale};
    apply();
  };
  svg.onpointerup = svg.onpointercancel = event => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup" && press?.node !== undefined) pick(Number(press.node));
    press = null;
  };
  svg.addEventListener("wheel", event => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 500)), event);
  }, {passive: false});

  return {
    zoom,

    /** Shows as much of a new picture as can be read, unless the user has chosen a scale. */
    open(next) {
      picture = next;
      centre = picture.places.reduce((top, place) => (place.y < top.y ? place : top));
      apply();
    },

    /** Moves only if the node is not in full view. */
    reveal(node) {
      const place = picture.places[node];
      const shown = {...centre, width: svg.clientWidth / scale - picture.box.width, height: svg.clientHeight / scale - picture.box.height};
      if (place && !covers(shown, place, 0)) centre = place;
      apply();
    },
  };
}
