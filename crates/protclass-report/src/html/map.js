// The map: the queries over the references, on a canvas.

const MARGIN = { left: 58, bottom: 38 };
/** The share of the points at each end of an axis that the first view may leave out. */
const TAIL = 0.003;
/** How near the pointer must be to a point, in pixels. */
const REACH = 8;
const canvas = byId("map");
const view = { size: [0, 0], axes: [0, 0], centre: [0, 0], scale: 1, home: 1, pending: false };
const sprites = new Map();

const frameSize = () => [view.size[0] - MARGIN.left, view.size[1] - MARGIN.bottom];
const isPlaced = (point) => point.at.length > 0;
const shownReferences = () => (byId("show-references").checked ? data.references : []);
const shownQueries = () => (byId("show-queries").checked ? state.matching.filter(isPlaced) : []);

function shownTerms() {
  if (!byId("show-terms").checked) return [];
  const each = state.class === undefined ? Math.ceil(25 / data.classes.length) : Infinity;
  const termsOf = ({ terms }, index) =>
    [undefined, index].includes(state.class) ? terms.slice(0, each).map((term) => ({ ...term, class: index })) : [];
  // A term of several classes is drawn once.
  return [...new Map(data.classes.flatMap(termsOf).map((term) => [term.term, term])).values()];
}

/** A function from a point to its pixels in the present view. */
function projection() {
  const [[width, height], [x, y], { centre, scale }] = [frameSize(), view.axes, view];
  return ({ at }) => [MARGIN.left + width / 2 + (at[x] - centre[0]) * scale, height / 2 - (at[y] - centre[1]) * scale];
}

function resetView() {
  view.axes = [byId("axis-x").selectedIndex, byId("axis-y").selectedIndex];
  const spans = view.axes.map((axis) => {
    const ends = [data.references, data.proteins.filter(isPlaced)].flatMap((points) => {
      const values = Float64Array.from(points, (point) => point.at[axis]).sort();
      const tail = Math.floor(TAIL * values.length);
      return values.length ? [values[tail], values.at(-1 - tail)] : [];
    });
    ends.push(...shownTerms().map((term) => term.at[axis]));
    return [Math.min(...ends), Math.max(...ends)];
  });
  view.centre = spans.map(([low, high]) => (low + high) / 2);
  view.scale = view.home = Math.min(...spans.map(([low, high], side) => (0.88 * frameSize()[side]) / (high - low || 1)));
  redrawMap();
}

function isInFrame([x, y]) {
  return x > MARGIN.left && x < view.size[0] && y > 0 && y < view.size[1] - MARGIN.bottom;
}

/** Moves the view to a point that lies outside it. */
function revealPoint(point) {
  if (isPlaced(point) && !isInFrame(projection()(point))) view.centre = view.axes.map((axis) => point.at[axis]);
  redrawMap();
}

/** Zooms about a place that is given in pixels from the middle of the frame. */
function zoom(factor, [x, y] = [0, 0]) {
  const scale = Math.min(Math.max(view.scale * factor, view.home / 20), view.home * 300);
  const shift = 1 / view.scale - 1 / scale;
  Object.assign(view, { scale, centre: [view.centre[0] + x * shift, view.centre[1] - y * shift] });
  redrawMap();
}

/** Copying a small picture is several times faster than filling a path. */
function stamp(context, index, [x, y], radius, outline) {
  const [key, half] = [`${index} ${radius} ${outline} ${devicePixelRatio}`, Math.ceil(1.5 * radius + 2)];
  if (!sprites.has(key)) {
    const side = Math.ceil(2 * half * devicePixelRatio);
    const pen = element("canvas", { width: side, height: side }).getContext("2d");
    pen.setTransform(side / (2 * half), 0, 0, side / (2 * half), side / 2, side / 2);
    for (const [dx, dy] of markerOf(index).shape) pen.lineTo(dx * radius, dy * radius);
    pen.closePath();
    Object.assign(pen, { fillStyle: markerOf(index).colour, strokeStyle: outline, lineWidth: radius / 4 });
    pen.fill();
    pen.stroke();
    sprites.set(key, pen.canvas);
  }
  context.drawImage(sprites.get(key), x - half, y - half, 2 * half, 2 * half);
}

function redrawMap() {
  if (view.pending || !data.inertia.length) return;
  view.pending = true;
  requestAnimationFrame(() => {
    view.pending = false;
    drawMap();
  });
}

function drawMap() {
  const [[width, height], place, context] = [frameSize(), projection(), canvas.getContext("2d")];
  [canvas.width, canvas.height] = view.size.map((side) => side * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `12px ${getComputedStyle(canvas).fontFamily}`;
  context.textBaseline = "middle";
  drawAxes(context, width, height);
  context.beginPath();
  context.rect(MARGIN.left, 0, width, height);
  context.clip();

  const drawPoints = (points, classOf, opacity, outline) => {
    const visible = points.filter((point) => isInFrame(place(point)));
    const radius = Math.round(Math.min(Math.max(30 / visible.length ** 0.23, 4), 9)) / 2;
    context.globalAlpha = opacity;
    for (const point of visible) stamp(context, classOf(point), place(point), radius, outline);
    context.globalAlpha = 1;
  };
  const queries = shownQueries();
  drawPoints(shownReferences(), (point) => point.classes[0], queries.length ? 0.22 : 0.6, "transparent");
  drawPoints(queries, (point) => point.class, 0.95, queries.length > 500 ? "#fff" : "#000");
  if (state.chosen && isPlaced(state.chosen)) drawChosen(context, place);
  drawTerms(context, shownTerms().filter((term) => isInFrame(place(term))), place);
}

/** The open protein, tied to its nearest references. */
function drawChosen(context, place) {
  const from = place(state.chosen);
  for (const { reference } of state.explanation.neighbours) {
    const neighbour = data.references[reference.index];
    strokeLine(context, from, place(neighbour), "#1f2328");
    stamp(context, neighbour.classes[0], place(neighbour), 3.5, "#000");
  }
  stamp(context, state.chosen.class, from, 9, "#fff");
  stamp(context, state.chosen.class, from, 7, "#000");
}

function strokeLine(context, from, to, colour) {
  context.strokeStyle = colour;
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
}

/** Each name takes the nearest free line beside its term. */
function drawTerms(context, terms, place) {
  // No name may hide the open protein.
  const taken = [state.chosen].filter((point) => point && isPlaced(point)).map(place).map(([x, y]) => [x - 20, y]);
  for (const term of terms) stamp(context, term.class, place(term), 3, "#000");
  for (const term of terms) {
    const [x, y] = place(term);
    const left = x > canvas.clientWidth - 60 ? x - 52 : x + 12;
    const isFree = (top) =>
      top > 8 && top < frameSize()[1] - 8 && taken.every(([a, b]) => Math.abs(a - left) >= 42 || Math.abs(b - top) >= 14);
    const top = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((lines) => y + 15 * lines).find(isFree);
    if (top === undefined) continue;
    taken.push([left, top]);
    strokeLine(context, [x, y], [left < x ? left + 40 : left, top], "#636c76");
    context.fillStyle = "#ffffffd9";
    context.fillRect(left, top - 7, 40, 14);
    context.fillStyle = "#1f2328";
    context.fillText(term.term, left + 20, top);
  }
}

function drawAxes(context, width, height) {
  const power = Math.floor(Math.log10(70 / view.scale));
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** power).find((size) => size * view.scale >= 70);
  context.fillStyle = "#636c76";
  [width, height].forEach((length, side) => {
    const low = view.centre[side] - length / 2 / view.scale;
    context.textAlign = side ? "right" : "center";
    for (let tick = Math.ceil(low / step); (tick * step - low) * view.scale < length; tick++) {
      const offset = (tick * step - low) * view.scale;
      const [x, y] = side ? [MARGIN.left, height - offset] : [MARGIN.left + offset, height];
      strokeLine(context, [x, y], side ? [x + width, y] : [x, 0], tick ? "#eef0f3" : "#c4cad1");
      const text = String(Number((tick * step).toPrecision(6)));
      if (offset < length - (side ? 7 : 20)) context.fillText(text, side ? x - 4 : x, side ? y : y + 11);
    }
  });
  const [across, up] = view.axes.map((axis) => `Axis ${axis + 1} (${percent(data.inertia[axis], 1)} of the inertia)`);
  context.textAlign = "center";
  context.fillText(across, MARGIN.left + width / 2, height + 29);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(up, -height / 2, 8);
  context.restore();
}

/** The query under the pointer, or else the reference. */
function pointAt({ offsetX, offsetY }) {
  const place = projection();
  const nearest = (points) => {
    let [best, least] = [null, REACH];
    for (const point of points) {
      const [x, y] = place(point);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least) [best, least] = [point, distance];
    }
    return best;
  };
  return nearest(shownQueries()) ?? nearest(shownReferences());
}

function showTip(event) {
  const [point, tip] = [pointAt(event), byId("tip")];
  tip.hidden = !point;
  canvas.style.cursor = point && !point.classes ? "pointer" : "";
  if (!point) return;
  const call = point.classes
    ? [marked(labelOf(point), point.classes[0]), " (reference)"]
    : [marked(point.label ?? "", point.class), ` ${fixed(point.confidence)}`];
  const description = element("div", { className: "faint" }, point.description.slice(0, 150));
  tip.replaceChildren(element("b", {}, point.id), element("div", {}, call), description);
  const beside = (at, room, size) => `${at > room / 2 ? at - size - 10 : at + 14}px`;
  tip.style.left = "0";
  tip.style.left = beside(event.offsetX, canvas.clientWidth, tip.offsetWidth);
  tip.style.top = beside(event.offsetY, canvas.clientHeight, tip.offsetHeight);
}

function setUpMap() {
  byId("map-section").hidden = !data.inertia.length;
  if (!data.inertia.length) return;
  ["axis-x", "axis-y"].forEach((id, side) => {
    byId(id).append(...data.inertia.map((_, axis) => new Option(`axis ${axis + 1}`, axis + 1)));
    byId(id).selectedIndex = Math.min(side, data.inertia.length - 1);
    byId(id).oninput = resetView;
  });
  byId("show-references").oninput = byId("show-queries").oninput = redrawMap;
  byId("zoom-reset").onclick = byId("show-terms").oninput = resetView;
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(0.5);
  canvas.onwheel = (event) => {
    event.preventDefault();
    const [width, height] = frameSize();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-pixels / 400), [event.offsetX - MARGIN.left - width / 2, event.offsetY - height / 2]);
  };

  let drag = null;
  canvas.onpointerdown = (event) => {
    drag = { x: event.clientX, y: event.clientY, centre: view.centre, moved: false };
    canvas.setPointerCapture(event.pointerId);
    byId("tip").hidden = true;
  };
  canvas.onpointermove = (event) => {
    if (!drag) return showTip(event);
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.moved ||= Math.hypot(dx, dy) > 4;
    if (!drag.moved) return;
    view.centre = [drag.centre[0] - dx / view.scale, drag.centre[1] + dy / view.scale];
    redrawMap();
  };
  canvas.onpointerup = (event) => {
    const point = drag?.moved ? null : pointAt(event);
    drag = null;
    if (point && !point.classes) choose(point).then(revealChosenRow);
  };
  canvas.onpointercancel = () => (drag = null);
  canvas.onpointerleave = () => (byId("tip").hidden = true);
  const measure = () => {
    view.size = [canvas.clientWidth, canvas.clientHeight];
    redrawMap();
  };
  new ResizeObserver(measure).observe(canvas);
  measure();
  resetView();
}
