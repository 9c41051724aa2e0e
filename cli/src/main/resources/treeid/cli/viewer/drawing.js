// What all parts of the page draw with. Names reach the page only as text nodes.

/** The colours are in the style sheet. Signals of one phase also differ in their dashes. */
const SIGNALS = {
  BUS_RESET: {label: "reset", colour: "var(--orange)", dashes: "none"},
  TX_PARENT_NOTIFY: {label: "parent notify", colour: "var(--blue)", dashes: "none"},
  TX_CHILD_NOTIFY: {label: "child notify", colour: "var(--green)", dashes: "14 5"},
  TX_REQUEST: {label: "request", colour: "var(--blue)", dashes: "5 4"},
  TX_GRANT: {label: "grant", colour: "var(--purple)", dashes: "5 4"},
  TX_DATA_PREFIX: {label: "data prefix", colour: "var(--brown)", dashes: "14 4 4 4"},
  SELF_ID_PACKET: {label: "self-ID packet", colour: "var(--ink)", dashes: "none"},
  CONFIG_PACKET: {label: "config packet", colour: "var(--purple)", dashes: "none"},
  TX_DATA_END: {label: "data end", colour: "var(--grey)", dashes: "3 9"},
  TX_IDENT_DONE: {label: "ident done", colour: "var(--green)", dashes: "22 8"},
};

/** A line state that a port senses looks like the one of the same name that a port drives. */
function signalLook(signal) {
  const label = signal.replace(/^[RT]X_/, "").replaceAll("_", " ").toLowerCase().replace("self id", "self-ID");
  return SIGNALS[signal.replace(/^RX_/, "TX_")] ?? {label, colour: "var(--grey)", dashes: "8 8"};
}

function shape(parent, tag, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

function remPx() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

const ruler = document.createElement("canvas").getContext("2d");
const FONT_FAMILY = getComputedStyle(document.body).fontFamily;

function textWidth(text, size, weight = "bold") {
  ruler.font = `${weight} ${size}px ${FONT_FAMILY}`;
  return ruler.measureText(text).width;
}

function withoutMiddle(name, fits) {
  const letters = [...name];
  let text = name;
  for (let keep = Math.min(20, letters.length >> 1); keep > 0 && !fits(text); keep--) {
    text = letters.slice(0, keep).join("") + "…" + letters.slice(-keep).join("");
  }
  return text;
}

/** Cuts off all but two letters of the start and the end that some names share. */
function differences(names) {
  const spelt = names.map(name => [...name]);
  const shortest = Math.min(...spelt.map(letters => letters.length));
  const shared = place => spelt.every(letters => letters.at(place) === spelt[0].at(place));
  let [head, tail] = [0, 0];
  while (head < shortest && shared(head)) head++;
  while (head + tail < shortest && shared(-1 - tail)) tail++;
  [head, tail] = [Math.max(0, head - 2), Math.max(0, tail - 2)];
  return spelt.map(letters => (head ? "…" : "") + letters.slice(head, letters.length - tail).join("") + (tail ? "…" : ""));
}

/** Long names lose their middle, unless that is where they differ. Those that are still alike are numbered. */
function shortNames(names, fits) {
  const alike = (labels, label) => [...labels.keys()].filter(i => labels[i] === label);
  const labels = names.map(name => withoutMiddle(name, fits));
  for (const group of [...new Set(labels)].map(label => alike(labels, label)).filter(group => group.length > 1)) {
    differences(group.map(i => names[i])).forEach((rest, k) => (labels[group[k]] = withoutMiddle(rest, fits)));
  }
  return labels.map((label, i) => {
    const group = alike(labels, label);
    return group.length > 1 ? `${label} (${group.indexOf(i) + 1})` : label;
  });
}
