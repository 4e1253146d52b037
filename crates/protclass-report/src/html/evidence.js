// One protein's evidence.

const ALIGNMENT_COLUMNS = 50;
const LISTED_HOMOLOGUES = 5;
const LISTED_CLASSES = 5;
const LISTED_MEMBERS = 20;

let wanted = null;

async function choose(protein) {
  wanted = protein;
  const pack = await unpack(`pack-${Math.floor(protein.index / data.pack)}`);
  // A later click may have overtaken this one.
  if (wanted !== protein) return;
  Object.assign(state, { chosen: protein, explanation: pack[protein.index % data.pack] });
  byId("evidence").replaceChildren(...account(protein, state.explanation).flat().filter(Boolean));
  byId("evidence").scrollTop = 0;
  // In a narrow window the evidence lies below everything else.
  const isBelow = getComputedStyle(byId("evidence")).position === "static";
  if (isBelow && document.body.dataset.ready) byId("evidence").scrollIntoView();
  markChosenRow();
  revealPoint(protein);
}

/** A heading and a table, or nothing if there are no rows. */
function part(id, heading, columns, rows) {
  const head = columns.length > 0 && element("tr", {}, columns.map((name) => element("th", {}, name)));
  return rows.length ? [element("h3", {}, heading), element("table", { id }, head, rows)] : [];
}

function account(protein, explanation) {
  const { record, homologues, compact_set: set } = explanation;
  const descriptionOf = ({ index }) => data.references[index].description;
  const citedRow = (reference, ...figures) =>
    row([reference.id, marked(reference.label, data.references[reference.index].classes[0]), ...figures, descriptionOf(reference)]);
  const opinionRow = ({ evidence, label, agrees, detail }) => {
    const verdict = agrees === false ? element("span", { className: "warn" }, "disagrees") : agrees ? "agrees" : "";
    return row([evidence, label === null ? "" : marked(label), verdict, detail]);
  };
  const scoreRow = ([name, score]) => row([marked(name), fixed(score), bar(score, markerOf(classIndex.get(name)).colour)]);
  const scores = Object.entries(record.scores).filter(([, score]) => score > 0).sort((a, b) => b[1] - a[1]);
  const whole = (share) => percent(share < 1 ? Math.min(share, 0.99) : share);
  const hitRow = (hit) => citedRow(hit.reference, whole(hit.identity), whole(hit.coverage), hit.evalue.toExponential(0));
  const listed = Math.min(LISTED_HOMOLOGUES, homologues.length);

  return [
    element("h2", {}, record.id),
    element("p", { className: "faint" }, [explanation.description, `${count(explanation.length)} residues`].filter(Boolean).join(" · ")),
    record.label !== null &&
      element(
        "p",
        { className: "call", id: "call" },
        element("b", {}, marked(record.label, protein.class)),
        record.confidence !== null && `, confidence ${fixed(record.confidence)}`,
      ),
    element("p", { className: protein.disputed ? "summary disputed" : "summary", id: "summary" }, explanation.summary),
    part("opinions", "What each kind of evidence says", [], explanation.opinions.map(opinionRow)),
    part("scores", "Likeliest classes", [], scores.slice(0, LISTED_CLASSES).map(scoreRow)),
    part(
      "pulls",
      `Terms that pull it towards ${explanation.best_class} on the map`,
      ["term", "factor", `along residues 1–${explanation.length}`, "most at"],
      explanation.pulls.map((pull) => pullRow(pull, markerOf(classIndex.get(explanation.best_class)).colour)),
    ),
    part(
      "homologues",
      listed < homologues.length ? `The best ${listed} of ${homologues.length} homologues` : "Homologues",
      ["reference", "label", "identity", "coverage", "e-value", ""],
      homologues.slice(0, listed).map(hitRow),
    ),
    part(
      "neighbours",
      "Nearest references on the map",
      ["reference", "label", "distance", ""],
      explanation.neighbours.map((near) => citedRow(near.reference, fixed(near.distance))),
    ),
    set && compactSet(set),
    explanation.alignment && alignment(explanation.alignment),
  ];
}

function pullRow({ term, enrichment, densest, track }, colour) {
  const bars = track.map((level, at) => `M${at} 8v${-level}h1v${level}z`).join("");
  const along = densest ? drawing("track", `0 0 ${track.length} 8`, bars, colour) : "scarce in this protein";
  return row([element("b", {}, term), `${enrichment.toFixed(2)}×`, along, densest?.join("–") ?? ""], 2);
}

function compactSet({ members }) {
  const ids = members.slice(0, LISTED_MEMBERS).map((member) => member.id);
  if (members.length > ids.length) ids.push(`${members.length - ids.length} more`);
  const text = `This protein and ${ids.join(", ")} are all closer to each other than to any other reference.`;
  return [element("h3", {}, "Compact set"), element("p", {}, text)];
}

function alignment({ reference, starts, rows }) {
  const [next, lines] = [[...starts], []];
  for (let from = 0; from < rows[0].length; from += ALIGNMENT_COLUMNS) {
    const pieces = rows.map((letters) => letters.slice(from, from + ALIGNMENT_COLUMNS));
    ["protein", "homologue"].forEach((name, side) => {
      const letters = [...pieces[side]].map((letter, at) =>
        letter === pieces[1 - side][at] ? element("mark", {}, letter) : letter,
      );
      lines.push(element("div", {}, `${name.padEnd(9)} ${String(next[side]).padStart(5)} `, letters, side ? "\n\n" : ""));
      next[side] += pieces[side].replaceAll("-", "").length;
    });
  }
  const heading = `Alignment with ${reference.id} (${reference.label})`;
  return [element("h3", {}, heading), element("pre", { id: "alignment" }, lines)];
}
