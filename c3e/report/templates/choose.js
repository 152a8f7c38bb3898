"use strict";
const source = document.getElementById("source");
const next = document.getElementById("next");
const sentences = [...document.querySelectorAll("#summary a")];
let passages = [];
let shown = 0;

function choose(claim) {
  for (const element of document.querySelectorAll("[data-claim]")) {
    element.setAttribute("aria-current", element.dataset.claim === claim);
  }
  for (const mark of source.querySelectorAll("mark")) {
    mark.classList.toggle("chosen", mark.dataset.claims.split(" ").includes(claim));
  }
  // Where two sentences' evidence overlaps, one passage is several marks in a row.
  passages = [...source.querySelectorAll(".chosen")].filter(
    (mark) => !mark.previousSibling?.classList?.contains("chosen"),
  );
  show(0);
}

// Only the source's pane scrolls, so that the sentence stays under the reader's eye.
function show(index) {
  shown = index;
  next.hidden = passages.length < 2;
  next.textContent = `Passage ${index + 1} of ${passages.length}: next`;
  if (!passages.length) return;
  const offset = passages[index].offsetTop - source.scrollTop;
  if (offset < 0 || offset > source.clientHeight * 0.7) {
    source.scrollTop += offset - source.clientHeight / 4;
  }
}

next.addEventListener("click", () => show((shown + 1) % passages.length));

for (const element of document.querySelectorAll("[data-claim]")) {
  element.addEventListener("click", (event) => {
    event.preventDefault();
    choose(element.dataset.claim);
  });
}

sentences.forEach((sentence, index) => {
  sentence.draggable = false;
  sentence.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const neighbour = sentences[index + step];
    if (!neighbour || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour.focus();
    choose(neighbour.dataset.claim);
  });
});

const first = sentences.find((sentence) => !sentence.matches(".supported")) ?? sentences[0];
if (first) choose(first.dataset.claim);
