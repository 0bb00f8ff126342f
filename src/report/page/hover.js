// Values under the pointer, legends that switch series off, and saving a figure.
const byId = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function swatch(colour) {
  const box = make("i");
  box.style.background = colour;
  return box;
}

// The browser would show a <title> too, but late.
for (const title of document.querySelectorAll("path > title")) {
  title.parentNode.dataset.tip = title.textContent;
  title.remove();
}

// data-values holds x|y, then name|low|high for each band.
function describeLine(path, x) {
  const [xs, ys, ...bands] = path.dataset.values.split("|");
  const distances = xs.split(" ").map((value) => Math.abs(value - x));
  const nearest = distances.indexOf(Math.min(...distances));
  const at = (list) => list.split(" ")[nearest];
  let text = `${path.parentNode.dataset.series}: ${at(ys)} at ${at(xs)}`;
  for (let band = bands.length - 3; band >= 0; band -= 3) {
    text += `${band === bands.length - 3 ? "\n      " : ", "}${bands[band]}: `;
    text += `${at(bands[band + 1])}–${at(bands[band + 2])}`;
  }
  return make("div", {}, swatch(path.getAttribute("stroke")), text);
}

function describePointer(event) {
  if (event.target.dataset?.tip) return [event.target.dataset.tip];
  for (const panel of event.target.closest("svg")?.querySelectorAll("[data-frame]") ?? []) {
    const [width, height, low, high, logarithmic] = panel.dataset.frame.split(" ").map(Number);
    const point = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(panel.getScreenCTM().inverse());
    if (point.x < 0 || point.x > width || point.y < 0 || point.y > height) continue;
    const share = point.x / width;
    const x = logarithmic ? low * (high / low) ** share : low + share * (high - low);
    return [...panel.querySelectorAll(":not([display]) > [data-values]")]
      .map((path) => describeLine(path, x));
  }
  return [];
}

document.addEventListener("pointermove", (event) => {
  const tip = byId("tip");
  tip.replaceChildren(...describePointer(event));
  tip.hidden = !tip.hasChildNodes();
  const beside = (pointer, size, room) =>
    `${Math.max(0, pointer + 14 + size < room ? pointer + 14 : pointer - 14 - size)}px`;
  tip.style.left = "0";
  tip.style.left = beside(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(event.clientY, tip.offsetHeight, innerHeight);
});

for (const entry of document.querySelectorAll("[data-switch]")) {
  entry.addEventListener("click", () => {
    const off = entry.classList.toggle("off");
    for (const series of entry.closest("svg").querySelectorAll("[data-series]")) {
      if (series.dataset.series !== entry.dataset.switch) continue;
      if (off) series.setAttribute("display", "none");
      else series.removeAttribute("display");
    }
  });
}

for (const figure of document.querySelectorAll("figure")) {
  figure.querySelector("button").addEventListener("click", () => {
    const svg = figure.querySelector("svg").cloneNode(true);
    for (const entry of svg.querySelectorAll(".off")) entry.remove();
    const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
    make("a", { href: URL.createObjectURL(file), download: `${figure.dataset.name}.svg` }).click();
  });
}
