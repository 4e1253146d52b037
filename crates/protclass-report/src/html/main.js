// Fills the page.

function setUpHeader() {
  const facts = new Map(data.facts);
  const disputed = data.proteins.filter((protein) => protein.disputed).length;
  document.title = byId("title").textContent = data.title;
  byId("subtitle").textContent = [
    `${count(data.proteins.length)} protein${data.proteins.length === 1 ? "" : "s"}`,
    `${data.model ?? facts.get("method")} model with ${count(data.references.length)} references`,
    disputed ? `some evidence disagrees on ${count(disputed)}` : "no evidence disagrees",
    `protclass ${data.version}`,
  ].join(" · ");
  byId("facts").append(...data.facts.map((fact) => row(fact)));
}

function setUpSignatures() {
  const chip = ({ term, enrichment }) =>
    element(
      "span",
      { className: "term" },
      element("b", {}, term),
      element("span", { className: "faint" }, ` ${enrichment.toFixed(2)}× `),
    );
  const classes = data.classes.filter(({ terms }) => terms.length);
  byId("signatures").append(...classes.map(({ name, terms }) => row([marked(name), terms.map(chip)])));
  byId("signature-section").hidden = byId("terms-label").hidden = !classes.length;
}

setUpHeader();
setUpCounts();
setUpSignatures();
setUpMap();
setUpTable();
filter();
if (data.proteins.length) await choose(data.proteins[0]);
requestAnimationFrame(() => (document.body.dataset.ready = "true"));
