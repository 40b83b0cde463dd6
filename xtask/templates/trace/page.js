"use strict";

const byId = (id) => document.getElementById(id);
const { run, frames } = JSON.parse(byId("data").textContent);
const board = byId("board");

const state = {
  index: 0,
  /** What the board's elements were made for: `{ frame, height }` of the stage, or null. */
  laidOut: null,
  /** The elements of the cells, row by row. */
  cells: [],
  /** The cell under the pointer, and the one that was clicked: `{ row, col }` or null. */
  hovered: null,
  pinned: null,
  timer: null,
};

/** The solver's text enters the page here or through `textContent`, so it is never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// What the frames say

const sameShape = (a, b) => `${a.row_edges};${a.col_edges}` === `${b.row_edges};${b.col_edges}`;

/** The frame that changes are counted from, if there is one. */
function frameBefore() {
  const before = frames[state.index - 1];
  return before && sameShape(before, frames[state.index]) ? before : null;
}

const asNumber = (text) => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : null);

/** One scale for the whole run, so that a value keeps its colour from frame to frame. */
const scale = { largest: 1 };
for (const frame of frames) {
  for (const text of new Set(frame.cells.flat())) {
    scale.largest = Math.max(scale.largest, Math.abs(asNumber(text) ?? 0));
  }
}

/** Numbers are tinted by size, and each other symbol has a hue of its own. */
function tintOf(text) {
  const number = asNumber(text);
  if (number !== null) {
    const strength = 90 * Math.sqrt(Math.abs(number) / Math.max(scale.largest, 4));
    return { tint: number < 0 ? "var(--solid)" : "var(--heat)", strength };
  }
  if (["", " ", ".", "false"].includes(text)) return { tint: "var(--cell)", strength: 0 };
  if (text === "#") return { tint: "var(--solid)", strength: 100 };
  if (text === "+") return { tint: "var(--solid)", strength: 60 };
  // From blue to red: green means a number, and amber a change.
  const hash = [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0) * 137) % 160, 0);
  return { tint: `oklch(0.66 0.16 ${220 + hash})`, strength: 50 };
}

/** "row 3", or "rows 0–24" where the grid is drawn to scale. */
function span(noun, edges, index) {
  const [first, last] = [edges[index], edges[index + 1] - 1].map((n) => n.toLocaleString("en"));
  return first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;
}

// Drawing

/** The pixels that a readable character takes, with the space around it. */
const CHARACTER = { width: 8, height: 18 };
const AXIS_HEIGHT = 20;

/**
 * How many columns stand side by side, and the pitch of the rows. A picture that is long and flat,
 * as a list is, is folded into parts that stand one below the other.
 */
function fold({ rows, columns, longest, aspect }, room) {
  const readablePitch = Math.max(CHARACTER.height, (CHARACTER.width * longest) / aspect);
  const inPartsOf = (across) => {
    const parts = Math.ceil(columns / across);
    const down = (room.height - parts * (AXIS_HEIGHT + 2)) / (parts * rows);
    return { across, pitch: Math.min(room.width / across / aspect, down) };
  };
  const whole = inPartsOf(columns);
  if (whole.pitch >= readablePitch || columns < 10 * rows) return whole;
  const widths = [5, 10, 20, 25, 40, 50].filter((across) => across < columns);
  const readable = widths.filter((across) => room.width / across / aspect >= readablePitch);
  const best = readable.map(inPartsOf).sort((a, b) => b.pitch - a.pitch)[0];
  // What still does not fit is scrolled to.
  return best ? { ...best, pitch: Math.max(best.pitch, readablePitch) } : whole;
}

/** Builds the board's elements for the shape of `frame`, at the size that fills the stage. */
function layOut(frame) {
  const [rows, columns] = [frame.cells.length, frame.cells[0]?.length ?? 0];
  state.laidOut = { frame, height: byId("stage").offsetHeight };
  state.cells = [];
  board.replaceChildren();
  if (columns === 0) return;

  const digits = (edges) => Math.max(...edges.slice(0, -1).map((edge) => `${edge}`.length));
  const stage = byId("stage").getBoundingClientRect();
  const room = { width: stage.width - 40 - 7 * digits(frame.row_edges), height: stage.height - 10 };
  const longest = longestValue(frame);
  const aspect = Math.max(1, 0.26 * longest + 0.2);
  const folding = fold({ rows, columns, longest, aspect }, room);
  const pitch = Math.floor(clamp(folding.pitch, 4, 84));
  const gap = pitch < 8 ? 0 : clamp(Math.round(pitch / 14), 1, 5);
  const [width, height] = [Math.floor(pitch * aspect) - gap, pitch - gap];
  const font = Math.min(Math.max(height * 0.4, Math.min(height * 0.8, 12)), (1.4 * width) / longest);
  const pixels = { width, height, gap, font: font < 6 ? 0 : font };
  for (const [name, size] of Object.entries(pixels)) board.style.setProperty(`--${name}`, `${size}px`);
  board.style.setProperty("--columns", folding.across);
  board.style.setProperty("--parts", Math.ceil(columns / folding.across));
  board.style.setProperty("--part-rows", `${AXIS_HEIGHT}px${" var(--height)".repeat(rows)}`);
  board.classList.toggle("roomy", height >= 48);
  board.classList.toggle("tiny", font < 10);

  const axis = (kind, edges, index, pitch, needed) => {
    const every = [1, 2, 5, 10].find((step) => step * pitch >= needed) ?? 20;
    return element("div", `axis ${kind}`, index % every === 0 ? edges[index] : "");
  };
  const labelWidth = 7 * digits(frame.col_edges) + 6;
  state.cells = frame.cells.map((texts, row) =>
    texts.map((_, col) => Object.assign(element("div", "cell"), { place: { row, col } })),
  );
  const numbers = frame.cells[0].map((_, col) => axis("col", frame.col_edges, col, width + gap, labelWidth));
  for (let first = 0; first < columns; first += folding.across) {
    const part = (line) => line.slice(first, first + folding.across);
    board.append(element("div", "axis row"), ...part(numbers));
    state.cells.forEach((cells, row) => board.append(axis("row", frame.row_edges, row, pitch, 15), ...part(cells)));
  }
}

/** Over all frames of this shape, so that the board holds still while they play. */
function longestValue(shape) {
  // Korean and other wide characters take two columns.
  const columns = (text) => text.length + (text.match(/[\u1100-\u11ff\u2e80-\ud7ff]/g)?.length ?? 0);
  let longest = 1;
  for (const frame of frames.filter((frame) => sameShape(frame, shape))) {
    frame.longest ??= Math.max(1, ...[...new Set(frame.cells.flat())].map(columns));
    longest = Math.max(longest, frame.longest);
  }
  return longest;
}

function paint() {
  const [frame, before] = [frames[state.index], frameBefore()];
  // A longer note takes room from the stage.
  const hasRoom = byId("stage").offsetHeight >= state.laidOut?.height;
  if (!hasRoom || !sameShape(state.laidOut.frame, frame)) layOut(frame);
  const [marks, wallsRight, wallsBelow] = [frame.marks, frame.walls_right, frame.walls_below].map(
    (cells) => new Set(cells.map(String)),
  );
  let changed = 0;
  for (const cell of state.cells.flat()) {
    const { row, col } = cell.place;
    const text = frame.cells[row][col];
    const old = before?.cells[row][col] ?? text;
    if (cell.textContent !== text) {
      const { tint, strength } = tintOf(text);
      cell.textContent = text;
      cell.style.cssText = `--tint: ${tint}; --strength: ${strength}%`;
      cell.classList.toggle("blank", strength === 0);
    }
    if (cell.classList.toggle("changed", old !== text)) {
      cell.dataset.before = old;
      changed += 1;
    }
    cell.classList.toggle("marked", marks.has(`${row},${col}`));
    cell.classList.toggle("wall-right", wallsRight.has(`${row},${col}`));
    cell.classList.toggle("wall-below", wallsBelow.has(`${row},${col}`));
  }
  byId("changed-count").textContent = changed;
  byId("marked-count").textContent = marks.size;
  inspect();
}

function inspect() {
  const place = state.hovered ?? state.pinned;
  const cell = place && state.cells[place.row]?.[place.col];
  board.querySelector(".inspected")?.classList.remove("inspected");
  if (!cell) {
    byId("inspector").replaceChildren(state.cells.length ? "Point at a cell, or click to follow it" : "");
    return;
  }
  cell.classList.add("inspected");
  const frame = frames[state.index];
  const [before, after] = [frameBefore(), frame].map((it) => it?.cells[place.row][place.col]);
  const where = `${span("row", frame.row_edges, place.row)}, ${span("column", frame.col_edges, place.col)}`;
  const values = before === undefined ? [] : [element("code", "", before), " → "];
  byId("inspector").replaceChildren(element("b", "", where), ": ", ...values, element("code", "", after));
}

function show(index) {
  const entry = () => byId("frames").children[state.index].firstChild;
  entry().removeAttribute("aria-current");
  state.index = clamp(index, 0, frames.length - 1);
  entry().setAttribute("aria-current", "true");
  entry().scrollIntoView({ block: "nearest" });
  byId("label").textContent = frames[state.index].label;
  byId("note").textContent = frames[state.index].note;
  byId("slider").value = state.index + 1;
  byId("position").textContent = `${state.index + 1} / ${frames.length}`;
  paint();
}

// Controls

function pause() {
  clearInterval(state.timer);
  state.timer = null;
  byId("play").setAttribute("aria-pressed", "false");
}

function play() {
  pause();
  const isAtEnd = () => state.index === frames.length - 1;
  if (isAtEnd()) show(0);
  byId("play").setAttribute("aria-pressed", "true");
  state.timer = setInterval(() => {
    show(state.index + 1);
    if (isAtEnd()) pause();
  }, 1000 / byId("speed").value);
}

const togglePlay = () => (state.timer === null ? play() : pause());

function goTo(index) {
  pause();
  show(index);
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}

const step = (count) => () => goTo(state.index + count);
const KEYS = {
  ArrowLeft: step(-1),
  ArrowUp: step(-1),
  ArrowRight: step(1),
  ArrowDown: step(1),
  PageUp: step(-10),
  PageDown: step(10),
  Home: step(-Infinity),
  End: step(Infinity),
  " ": togglePlay,
  t: toggleTheme,
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  const isForTheMenu = event.target === byId("speed") && /Up|Down/.test(event.key);
  if (!action || isForTheMenu || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
// Firefox would also click the focused button when Space comes up.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("resize", () => {
  state.laidOut = null;
  paint();
});

byId("previous").onclick = step(-1);
byId("next").onclick = step(1);
byId("play").onclick = togglePlay;
byId("theme").onclick = toggleTheme;
byId("speed").onchange = () => state.timer !== null && play();
byId("slider").oninput = (event) => goTo(event.target.value - 1);

board.onpointerover = ({ target }) => {
  // The gaps between cells belong to the board, and crossing one changes nothing.
  if (target !== board) state.hovered = target.place ?? null;
  inspect();
};
board.onpointerleave = () => {
  state.hovered = null;
  inspect();
};
board.onclick = ({ target }) => {
  state.pinned = target.place === state.pinned ? null : target.place;
  inspect();
};

// Start

document.title = `${run.problem}: trace`;
for (const id of ["problem", "title", "source"]) byId(id).textContent = run[id] ?? "";
byId("result").classList.toggle("failed", run.failure !== null);
byId("result-title").textContent = run.verdict ? `Did not finish: ${run.verdict}` : "Output";
byId("result-text").textContent = [run.output, run.failure].filter(Boolean).join("\n") || "(nothing)";
byId("slider").max = frames.length;
frames.forEach((frame, index) => {
  const entry = element("button", "", element("i", "", index + 1), element("span", "", frame.label));
  Object.assign(entry, { title: frame.label, tabIndex: -1, onclick: () => goTo(index) });
  byId("frames").append(element("li", "", entry));
});
// `page.html#12` opens at frame 12.
show((parseInt(location.hash.slice(1), 10) || 1) - 1);
