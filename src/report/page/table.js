// The table. Only one page of rows is ever in the document, so its size does not matter.
const PAGE_ROWS = 20;
const columns = new Map(JSON.parse(byId("table-data").textContent));
const allRows = [...columns.values().next().value.keys()];
const listing = { rows: allRows, first: 0, column: null, sign: 1, decorate: () => {} };
const collator = new Intl.Collator("en", { numeric: true });
const numeric = new Set([...columns.keys()].filter((name) =>
  columns.get(name).some((value) => typeof value === "number")));
const rowTexts = allRows.map((row) =>
  [...columns].filter(([name]) => !numeric.has(name)).map(([, cells]) => cells[row])
    .join("\n").toLowerCase());

function cellText(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "");
  return Math.abs(value) >= 1000 ? value.toFixed(0) : String(Number(value.toPrecision(4)));
}

// A word is looked for in the row's text, unless it compares a column with a value.
function rowTest(word) {
  const [, name, relation, wanted] = word.match(/^(\w[\w.]*)(<=|>=|=|<|>)(.+)$/) ?? [];
  if (!columns.has(name)) return (row) => rowTexts[row].includes(word.toLowerCase());
  return (row) => {
    const value = columns.get(name)[row];
    if (value === null) return false;
    const order = numeric.has(name) ? value - wanted : collator.compare(value, wanted);
    return (order < 0 && relation.includes("<")) || (order > 0 && relation.includes(">")) ||
      (order === 0 && relation.includes("="));
  };
}

function compareRows(one, other) {
  const [a, b] = [one, other].map((row) => columns.get(listing.column)[row]);
  if (a === null || b === null) return (a === null) - (b === null);
  return listing.sign * (numeric.has(listing.column) ? a - b : collator.compare(a, b));
}

function drawTable() {
  const { rows, first } = listing;
  const shown = rows.slice(first, first + PAGE_ROWS);
  document.querySelector("tbody").replaceChildren(...shown.map((row) => {
    const line = make("tr", {}, ...[...columns].map(([name, cells]) => make("td", {
      className: numeric.has(name) ? "number" : "",
      title: cells[row] ?? "",
    }, cellText(cells[row]))));
    listing.decorate(line, row);
    return line;
  }));
  byId("count").textContent = rows.length === 0 ? "no rows"
    : `${first + 1}–${first + shown.length} of ${rows.length}`;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_ROWS >= rows.length;
}

function selectRows() {
  const tests = byId("filter").value.split(/\s+/).filter(Boolean).map(rowTest);
  listing.rows = allRows.filter((row) => tests.every((test) => test(row)));
  if (listing.column !== null) listing.rows.sort(compareRows);
  listing.first = 0;
  drawTable();
}

function heading(name) {
  const cell = make("th", { className: numeric.has(name) ? "number" : "" }, make("button", {}, name));
  cell.addEventListener("click", () => {
    listing.sign = listing.column === name ? -listing.sign : 1;
    listing.column = name;
    for (const other of cell.parentNode.children) other.removeAttribute("aria-sort");
    cell.setAttribute("aria-sort", listing.sign > 0 ? "ascending" : "descending");
    selectRows();
  });
  return cell;
}

document.querySelector("thead").append(make("tr", {}, ...[...columns.keys()].map(heading)));
byId("filter").addEventListener("input", selectRows);
for (const [id, step] of [["previous", -PAGE_ROWS], ["next", PAGE_ROWS]]) {
  byId(id).addEventListener("click", () => {
    listing.first += step;
    drawTable();
  });
}
drawTable();
