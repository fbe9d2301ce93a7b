
// Stepping through a trace, with its state, its sources and its chart beside it.

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Scrolls the frame alone, and only if the targets are not all in view. `inset` is what the frame's headings cover.
function reveal(frame, first, last = first, inset = 0) {
  const origin = frame.getBoundingClientRect().top + inset;
  const top = first.getBoundingClientRect().top - origin;
  const bottom = last.getBoundingClientRect().bottom - origin;
  const room = frame.clientHeight - inset;
  if (top < 0 || bottom > room) frame.scrollTop += top - Math.max(0, (room - (bottom - top)) / 2);
}

function revealSideways(frame, target, inset) {
  const { left, width } = target.getBoundingClientRect();
  const offset = left - frame.getBoundingClientRect().left - inset;
  const room = frame.clientWidth - inset;
  if (offset < 0 || offset + width > room) frame.scrollLeft += offset - Math.max(0, (room - width) / 2);
}

// An edit lists a part's facts: a string is a new one, and [from, count] a run of the old ones.
function edited(facts, edit) {
  return edit.flatMap((item) => (typeof item === "string" ? [item] : facts.slice(item[0], item[0] + item[1])));
}

function markedFacts(facts, edit) {
  const kept = new Set(edited([...facts.keys()], edit));
  const removed = facts.filter((_, index) => !kept.has(index)).map((fact) => element("del", { textContent: fact }));
  const present = edited([...facts.keys()], edit).map((item) =>
    typeof item === "string" ? element("ins", { textContent: item }) : element("span", { textContent: facts[item] }),
  );
  return [...removed, ...present];
}

function stateCaption(step) {
  if (step.dataset.step === "0") return "State at the start";
  if (step.dataset.step === "end") return "State at the end";
  if ("stateless" in step.dataset) return `The state after step ${step.dataset.step} was not kept`;
  const gap = step.previousElementSibling.matches(".gap, [data-stateless]");
  return `State after step ${step.dataset.step}${gap ? ", with the changes of the steps left out" : ""}`;
}

// Returns a function that shows the state at a position.
function stateViewer(pane, steps) {
  const cells = [...pane.querySelectorAll("td")];
  const edits = steps.map((step) => JSON.parse(step.dataset.edit || "{}"));
  return (position) => {
    pane.querySelector("output").textContent = stateCaption(steps[position]);
    pane.querySelector("table").hidden = "stateless" in steps[position].dataset;
    cells.forEach((cell, part) => {
      const earlier = edits.slice(0, Math.max(position, 1));
      const facts = earlier.reduce((old, edit) => (edit[part] ? edited(old, edit[part]) : old), []);
      const edit = (position > 0 && edits[position][part]) || [[0, facts.length]];
      cell.replaceChildren();
      for (const fact of markedFacts(facts, edit)) cell.append(fact, " ");
    });
    const changes = [...pane.querySelectorAll("ins, del")];
    if (changes.length > 0) reveal(pane, changes[0].closest("tbody"), changes.at(-1), 30);
    if (changes.length > 0) reveal(pane, changes[0], changes[0], 30);
  };
}

// Hides the long stretches between marked lines, so that these are seen together.
function foldBetween(marked) {
  const context = 1;
  for (const [index, next] of marked.slice(1).entries()) {
    const line = marked[index];
    const [from, to] = [Number(line.dataset.line) + context, next.dataset.line - 1 - context];
    if (line.parentNode === next.parentNode) {
      foldLines(line.parentNode, from, to);
    } else {
      foldLines(line.parentNode, from, Infinity);
      foldLines(next.parentNode, 0, to);
    }
  }
}

function foldLines(listing, from, to) {
  const lines = [...listing.querySelectorAll("[data-line]")].slice(from, Math.max(from, to));
  if (lines.length < 3) return;
  const button = element("button", { type: "button", className: "fold", textContent: `show ${lines.length} lines` });
  button.addEventListener("click", () => {
    for (const line of lines) line.hidden = false;
    listing.closest(".sources").focus({ preventScroll: true });
    button.remove();
  });
  for (const line of lines) line.hidden = true;
  lines[0].before(button);
}

// Fills the pane with a copy of the file's sources. Returns a function that marks a step's lines.
function sourceViewer(pane, file) {
  const lines = new Map();
  for (const listing of file.querySelectorAll(".source .listing")) {
    const copy = element("pre", { className: "listing" });
    for (const line of listing.children) {
      lines.set(line.id, copy.appendChild(line.cloneNode(true)));
      copy.lastChild.removeAttribute("id");
    }
    pane.appendChild(element("div")).append(element("h5", { textContent: listing.getAttribute("aria-label") }), copy);
  }
  return (step, chosen) => {
    for (const fold of pane.querySelectorAll(".fold")) fold.remove();
    for (const line of pane.querySelectorAll(".current, [hidden]")) Object.assign(line, { className: "", hidden: false });
    const firstLine = (link) => lines.get(link.getAttribute("href").slice(1));
    const links = [...step.querySelectorAll(".places a")];
    for (const link of links) {
      let line = firstLine(link);
      for (let left = Number(link.dataset.count); left > 0 && line; left--, line = line.nextSibling) line.className = "current";
    }
    const marked = [...pane.querySelectorAll(".current")];
    if (marked.length === 0) return;
    const height = marked.at(-1).getBoundingClientRect().bottom - marked[0].getBoundingClientRect().top;
    if (height > pane.clientHeight - 30) foldBetween(marked);
    reveal(pane, marked[0], marked.at(-1), 30);
    const foremost = firstLine(chosen ?? links[0]);
    if (foremost) reveal(pane, foremost, foremost, 30);
  };
}

function markInChart(chart, number) {
  chart.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const mark = chart.querySelector(`[data-step="${number}"]`);
  if (!mark) return chart.scrollTo(0, 0);
  mark.setAttribute("aria-current", "step");
  if (chart.matches(".timeline")) return revealSideways(chart, mark, chart.querySelector("th").offsetWidth);
  reveal(chart, mark, mark, chart.querySelector(".lanes").offsetHeight);
  revealSideways(chart, mark.querySelector("p"), 0);
}

function enableStepping(trace) {
  const list = trace.querySelector(".steps");
  const steps = [...list.querySelectorAll("[data-step]")];
  const numbers = steps.slice(0, -1).map((step) => Number(step.dataset.step));
  const [state, chart, field] = [".state", ".chart", "input"].map((selector) => trace.querySelector(selector));
  const sources = element("div", { className: "sources frame", tabIndex: 0, role: "group", ariaLabel: "Source" });
  trace.querySelector(".panes").append(sources);
  const showState = state && stateViewer(state, steps);
  const showLines = sourceViewer(sources, trace.closest(".file"));
  const moves = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
  const buttons = [...trace.querySelectorAll(".controls button")];
  const clamped = (target) => Math.min(Math.max(target, 0), steps.length - 1);
  let position = 0;

  function go(target, link) {
    steps[position].removeAttribute("aria-current");
    position = clamped(target);
    steps[position].setAttribute("aria-current", "step");
    for (const button of buttons) button.setAttribute("aria-disabled", clamped(position + moves[button.dataset.key]) === position);
    field.value = numbers[position] ?? numbers.at(-1);
    reveal(list, steps[position]);
    showState?.(position);
    showLines(steps[position], link);
    if (chart) markInChart(chart, field.value);
  }

  // A step that is left out gives way to the next one that is shown, in the direction of the move.
  function goToNumber(number) {
    const onward = number > numbers[position];
    const found = onward ? numbers.findIndex((shown) => shown >= number) : numbers.findLastIndex((shown) => shown <= number);
    go(onward && found < 0 ? numbers.length - 1 : found);
  }

  trace.classList.add("stepping");
  trace.querySelector(".controls").hidden = false;
  for (const button of buttons) button.addEventListener("click", () => go(position + moves[button.dataset.key]));
  field.addEventListener("change", () => (field.value === "" ? go(position) : goToNumber(field.valueAsNumber)));
  trace.addEventListener("click", (event) => {
    const number = event.target.closest("[data-step]")?.dataset.step;
    if (number === undefined) return;
    event.preventDefault();
    go(steps.findIndex((step) => step.dataset.step === number), event.target.closest("a"));
  });
  trace.addEventListener("keydown", (event) => {
    const steers = event.target.closest(".steps, .controls button");
    if (!steers || !(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(position + moves[event.key]);
  });
  // The list is one stop for the tab key, however long it is.
  for (const link of list.querySelectorAll("a")) link.tabIndex = -1;
  // The end says what is wrong, so a reader starts there.
  go(Infinity);
}

// Each trace gets its own copy of the source. A report of very many makes the later ones only as they come near.
const traces = [...document.querySelectorAll(".trace")];
traces.splice(0, 30).forEach(enableStepping);
const nearing = new IntersectionObserver(
  (entries) => {
    for (const entry of entries.filter((candidate) => candidate.isIntersecting)) {
      nearing.unobserve(entry.target);
      enableStepping(entry.target);
    }
  },
  { rootMargin: "1500px" },
);
for (const trace of traces) nearing.observe(trace);
