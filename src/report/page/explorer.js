// Draws the picked cases into the empty frames, whose axes both run from 0 to 1.
const curves = JSON.parse(byId("curve-data").textContent);
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const field = (name, row) => columns.get(name)[row];
let picked = [];

// The inverse of pack() in explorer.cpp.
function unpack(text) {
  const values = [];
  let [last, bits, shift] = [0, 0, 0];
  for (const letter of text) {
    const code = LETTERS.indexOf(letter);
    bits |= (code & 31) << shift;
    shift += 5;
    if (code >= 32) continue;
    last += bits & 1 ? ~(bits >> 1) : bits >> 1;
    values.push(last / 1e4);
    bits = shift = 0;
  }
  return values;
}

function addShape(parent, tag, attributes) {
  const shape = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}

function drawSeries(panel, name, colour, dashes, [x, y, ...edges]) {
  const [width, height] = panel.dataset.frame.split(" ");
  const points = (values) => values.map((value, at) => `${x[at] * width} ${(1 - value) * height}`);
  const group = addShape(panel, "g", { "data-series": name });
  const values = [x.join(" "), y.join(" ")];
  curves.bands.slice(0, edges.length / 2).forEach(([band, opacity], at) => {
    const [low, high] = edges.slice(2 * at);
    const outline = [...points(high), ...points(low).reverse()];
    addShape(group, "path", { d: `M${outline.join("L")}z`, fill: colour, "fill-opacity": opacity });
    values.push(band, low.join(" "), high.join(" "));
  });
  addShape(group, "path", {
    d: `M${points(y).join("L")}`, fill: "none", stroke: colour, "stroke-dasharray": dashes || "none",
    "stroke-width": dashes ? 1.1 : 1.6, "data-values": values.join("|"),
  });
  return group;
}

function drawCase(row, colour) {
  const frame = document.querySelector(`[data-metric="${field("metric", row)}"]`);
  const panel = frame.querySelector("[data-frame]");
  const name = `${field("network", row)}, ${field("attack", row)}`;
  const lists = (text) => text.split(" ").map(unpack);
  const [envelope, ...lines] = curves.cases[row];
  frame.hidden = false;
  drawSeries(panel, name, colour, "", lists(envelope));
  for (const [line, dashes, text] of lines) drawSeries(panel, line, colour, dashes, lists(text));

  const critical = field("l_c", row);
  if (critical !== null) {
    const rule = drawSeries(panel, "l_c", colour, "3 2.5", [[critical, critical], [0, 1]]);
    delete rule.lastChild.dataset.values;
  }
  const notes = [name, ...lines.map(([line]) => line)];
  if (critical !== null) notes.push(`l_c = ${cellText(critical)} (upright line)`);
  return make("li", {}, swatch(colour), notes.join("; "));
}

function figureCommand() {
  const quoted = (word) => /^[\w.,:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const conditions = ["network", "attack", "metric"].flatMap((name) =>
    [...new Set(picked.map((row) => `--where ${quoted(`${name}=${field(name, row)}`)}`))]);
  return ["holdfast report", quoted(curves.result), ...conditions,
    "--figure envelope --out figure.svg"].join(" ");
}

function pick(rows) {
  picked = rows.slice(-curves.colours.length);
  for (const series of document.querySelectorAll("#explorer [data-series]")) series.remove();
  document.querySelectorAll("[data-metric]").forEach((frame, at) => {
    frame.hidden = picked.length > 0 || at > 0;
  });
  byId("picked").replaceChildren(...picked.map((row, at) => drawCase(row, curves.colours[at])));
  byId("command").textContent = figureCommand();
  drawTable();
}

function pickNetwork(row) {
  pick(allRows.filter((other) =>
    ["network", "metric"].every((name) => field(name, other) === field(name, row))));
}

listing.decorate = (line, row) => {
  const box = make("input", { type: "checkbox", checked: picked.includes(row), ariaLabel: "Draw" });
  line.prepend(make("td", {}, box));
  line.addEventListener("click", (event) => {
    if (event.target !== box) pickNetwork(row);
    else pick(box.checked ? [...picked, row] : picked.filter((other) => other !== row));
  });
};
document.querySelector("thead tr").prepend(make("th"));
pickNetwork(0);
