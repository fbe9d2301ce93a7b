// The page can be read without this script. It adds the theme switch and colours in listings.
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
  const keyword = /^[A-Z][\w-]+:(?=\s|$)|\b(?:goal|assume|if|then|else|while|do|skip|not|and|or|xor|forall|exists|always|possibly|inevitably|until|halted|init|true|false|(?:[OFPBGK]|Common)(?=\())\b/;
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

// A browser prints nothing of what is folded away.
function unfoldForPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("details:not([open])")];
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}

// The top left corner of a very wide picture is mostly empty.
function centre(frame) {
  if (frame.scrollWidth > 2 * frame.clientWidth) frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

enableThemeSwitch(document.querySelector(".theme"));
document.querySelectorAll(".listing").forEach(colour);
document.querySelectorAll("figure .frame").forEach(centre);
unfoldForPrinting();
