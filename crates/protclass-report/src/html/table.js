// The class counts and the table of calls.

const PAGE_ROWS = 100;
const COLUMNS = ["id", "label", "confidence", "evidence", "reference", "description"];
const collator = new Intl.Collator("en", { numeric: true });
const table = { page: 0, column: null, descending: false };

function setUpCounts() {
  const counts = new Map(data.classes.map((_, index) => [index, 0]));
  for (const protein of data.proteins) counts.set(protein.class, (counts.get(protein.class) ?? 0) + 1);
  const buttons = [...counts].map(([index, number]) => {
    const name = data.classes[index]?.name ?? "no label";
    const share = number / Math.max(data.proteins.length, 1);
    const button = element(
      "button",
      { title: name, ariaPressed: "false" },
      element("div", {}, marked(name, index)),
      element("div", {}, element("b", {}, count(number)), " ", element("span", { className: "faint" }, percent(share, 1))),
      bar(share, markerOf(index).colour),
    );
    button.onclick = () => {
      state.class = state.class === index ? undefined : index;
      for (const other of buttons) other.ariaPressed = String(other === button && state.class === index);
      filter();
    };
    return button;
  });
  byId("counts").append(...buttons);
  byId("counts").classList.toggle("many", buttons.length > 12);
}

function setUpTable() {
  const headings = COLUMNS.map((column) => {
    const sort = () => {
      table.descending = table.column === column && !table.descending;
      table.column = column;
      for (const other of headings) other.ariaSort = null;
      headings[COLUMNS.indexOf(column)].ariaSort = table.descending ? "descending" : "ascending";
      filter();
    };
    return element("th", {}, element("button", { onclick: sort }, column));
  });
  byId("calls").tHead.rows[0].append(...headings);
  const kinds = [...new Set(data.proteins.map((protein) => protein.evidence))].sort();
  byId("evidence-filter").append(new Option("any evidence", ""), ...kinds.map((kind) => new Option(kind)));
  for (const id of ["search", "evidence-filter", "confidence-filter", "disputed-filter"]) byId(id).oninput = filter;
  byId("previous").onclick = () => showPage(table.page - 1);
  byId("next").onclick = () => showPage(table.page + 1);
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [low, high] = byId("confidence-filter").value.split(",").map(Number);
  const [evidence, disputed] = [byId("evidence-filter").value, byId("disputed-filter").checked];
  const textOf = (protein) =>
    (protein.text ??= [protein.id, protein.description, protein.label, protein.reference].join(" ").toLowerCase());
  state.matching = data.proteins.filter(
    (protein) =>
      (state.class === undefined || protein.class === state.class) &&
      (!evidence || protein.evidence === evidence) &&
      (!disputed || protein.disputed) &&
      (protein.confidence ?? 0) >= low &&
      (protein.confidence ?? 0) < high &&
      words.every((word) => textOf(protein).includes(word)),
  );
  if (table.column) state.matching.sort(compareRows);
  showPage(0);
  redrawMap();
}

/** Empty cells go last in either direction. */
function compareRows(first, second) {
  const [a, b] = [first[table.column], second[table.column]];
  if (a === null || b === null) return (a === null) - (b === null);
  return (table.descending ? -1 : 1) * (typeof a === "number" ? a - b : collator.compare(a, b));
}

function showPage(page) {
  table.page = page;
  const [first, total] = [page * PAGE_ROWS, state.matching.length];
  const proteins = state.matching.slice(first, first + PAGE_ROWS);
  byId("calls").tBodies[0].replaceChildren(...proteins.map(callRow));
  byId("calls-frame").scrollTop = 0;
  byId("shown").textContent = total
    ? `${count(first + 1)}–${count(first + proteins.length)} of ${count(total)}`
    : "No protein matches.";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_ROWS >= total;
  markChosenRow();
}

function callRow(protein) {
  const warning = element("span", { className: "warn", ariaLabel: "the evidence disagrees" }, " \u26a0\ufe0e");
  const node = row([
    protein.id,
    protein.label === null ? "" : marked(protein.label, protein.class),
    fixed(protein.confidence),
    [protein.evidence, protein.disputed && warning],
    protein.reference ?? "",
    protein.description,
  ]);
  node.tabIndex = 0;
  node.onclick = () => choose(protein);
  node.onkeydown = (event) => {
    const target = { Enter: node, ArrowDown: node.nextSibling, ArrowUp: node.previousSibling }[event.key];
    if (!target) return;
    event.preventDefault();
    target.focus();
    target.click();
  };
  return node;
}

function markChosenRow() {
  const chosen = state.matching.indexOf(state.chosen) - table.page * PAGE_ROWS;
  [...byId("calls").tBodies[0].rows].forEach((node, index) => node.classList.toggle("chosen", index === chosen));
}

/** Turns to the page of the open protein, without moving the window. */
function revealChosenRow() {
  const position = state.matching.indexOf(state.chosen);
  if (position < 0) return;
  showPage(Math.floor(position / PAGE_ROWS));
  byId("calls-frame").scrollTop = byId("calls").querySelector(".chosen").offsetTop - 100;
}
