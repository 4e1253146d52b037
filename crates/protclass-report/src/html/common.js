// The page's data, and small builders. The script files are joined into one module, this one first.

const byId = (id) => document.getElementById(id);

/** Reads a block of gzipped JSON in Base64. */
function unpack(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const data = await unpack("overview");
data.proteins.forEach((protein, index) => (protein.index = index));
const classIndex = new Map(data.classes.map((entry, index) => [entry.name, index]));

/** The class that the table is limited to, the proteins that pass the filters, and the open one. */
const state = { class: undefined, matching: data.proteins, chosen: null, explanation: null };

/** An element. Strings among its children become text, never markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

/** A small picture of one filled path. */
function drawing(className, viewBox, path, fill) {
  const make = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const svg = make("svg", { class: className, viewBox, preserveAspectRatio: "none" });
  svg.append(make("path", { d: path, fill }));
  return svg;
}

const markerOf = (index) => data.classes[index]?.marker ?? data.unlabelled;
const count = (number) => number.toLocaleString("en");
const fixed = (number) => number?.toFixed(4) ?? "";
const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
const labelOf = (reference) => reference.classes.map((index) => data.classes[index].name).join(",");

/** A label after the marker of its class. */
function marked(label, index = classIndex.get(label)) {
  const { shape, colour } = markerOf(index);
  const marker = drawing("marker", "-1.5 -1.5 3 3", `M${shape.join(" ")}z`, colour);
  return element("span", {}, marker, label);
}

function bar(share, colour) {
  const filled = element("span", {});
  Object.assign(filled.style, { width: percent(share, 1), background: colour });
  return element("span", { className: "bar" }, filled);
}

/** A table row. The cell at `rest` takes the spare width, and any text that is cut shows on hover. */
function row(cells, rest = cells.length - 1) {
  const cell = (content, column) => {
    const node = element("td", { className: column === rest ? "rest" : "name" }, content);
    node.title = node.textContent;
    return node;
  };
  return element("tr", {}, cells.map(cell));
}
