// The page can be read without this script. It adds the theme switch, colours in listings, and stepping.
"use strict";

function enableThemeSwitch(button) {
  const root = document.documentElement;
  const preferred = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  button.hidden = false;
  button.addEventListener("click", () => {
    root.dataset.theme = (root.dataset.theme ?? preferred()) === "dark" ? "light" : "dark";
  });
}

// Text is only ever moved as text, never as markup.
function colour(listing) {
  const prolog = /\.pl$/i.test(listing.getAttribute("aria-label"));
  const comment = prolog ? /%.*/ : /\/\/.*|\/\*.*?\*\//;
  const keyword = /^[A-Z][\w-]+:(?=\s|$)|\b(?:goal|assume|if|then|else|while|do|skip|not|and|or|xor|forall|exists|always|possibly|inevitably|until|halted|init|true|false|[OFPBG](?=\())\b/;
  const token = new RegExp(`(${comment.source})|(${keyword.source})`);
  for (const line of listing.children) {
    const parts = line.textContent.split(token).map((text, index) => {
      if (!text || index % 3 === 0) return text ?? "";
      return Object.assign(document.createElement("span"), {
        className: index % 3 === 1 ? "comment" : "keyword",
        textContent: text,
      });
    });
    line.replaceChildren(...parts);
  }
}

// Scrolls the pane alone, and only if the element is not all in view.
function reveal(pane, element) {
  const top = element.offsetTop;
  if (top >= pane.scrollTop && top + element.offsetHeight <= pane.scrollTop + pane.clientHeight) return;
  pane.scrollTop = top - Math.max(0, (pane.clientHeight - element.offsetHeight) / 2);
}

function enableStepping(trace) {
  const list = trace.querySelector(".steps");
  const steps = [...list.children];
  const [back, next] = trace.querySelectorAll("button");
  let position = 0;
  let pane = null;

  function showListing(id) {
    const original = document.getElementById(id);
    if (!original || pane?.dataset.copyOf === id) return;
    pane?.remove();
    pane = original.cloneNode(true);
    pane.removeAttribute("id");
    pane.dataset.copyOf = id;
    list.after(pane);
  }

  function go(target) {
    steps[position].removeAttribute("aria-current");
    position = Math.min(Math.max(target, 0), steps.length - 1);
    const step = steps[position];
    step.setAttribute("aria-current", "step");
    back.setAttribute("aria-disabled", position === 0);
    next.setAttribute("aria-disabled", position === steps.length - 1);
    const mark = step.querySelector(".mark").textContent;
    trace.querySelector("output").textContent = step.classList.contains("state") ? mark : `step ${mark}`;

    showListing(step.dataset.listing || trace.dataset.listing);
    reveal(list, step);
    for (const line of pane.querySelectorAll(".current")) line.classList.remove("current");
    const lines = step.dataset.from ? [...pane.children].slice(step.dataset.from - 1, Number(step.dataset.to)) : [];
    for (const line of lines) line.classList.add("current");
    if (lines.length > 0) reveal(pane, lines[0]);
  }

  trace.querySelector(".controls").hidden = false;
  for (const button of [back, next]) button.addEventListener("click", () => go(position + Number(button.dataset.move)));
  steps.forEach((step, index) => step.addEventListener("click", () => go(index)));
  trace.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
    if (!(event.key in moves) || event.target === pane || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(position + moves[event.key]);
  });
  go(0);
}

enableThemeSwitch(document.querySelector(".theme"));
document.querySelectorAll(".listing").forEach(colour);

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
