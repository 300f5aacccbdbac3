// Marks the page of export/practice.py. Each question is a form that holds its shape, its marks and its key.
"use strict";

const labels = JSON.parse(document.querySelector("main").dataset.labels);
const forms = [...document.forms];
const score = document.getElementById("score");
const earned = new Map();

const worth = (form) => Number(form.dataset.marks);
const plain = (text) => text.normalize("NFC").toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const shown = (number) => number.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });

// For each shape, the share of its marks that the given answers earn.
const shares = {
  choice: (given, key) => Number(given[0] === key[0]),
  typed: (given, key) => Number(key.map(plain).includes(plain(given[0]))),
  pairs: (given, key) => key.filter((right, row) => given[row] === right).length / key.length,
  written: (given, key, form) => Math.min(Math.max(Number(form.elements.mark.value) / worth(form), 0), 1),
};

function show(form, verdict, withAnswer) {
  form.dataset.verdict = verdict;
  form.querySelector(".verdict").textContent = labels[verdict] || "";
  const answer = form.querySelector("details");
  answer.hidden = !withAnswer;
  answer.open = withAnswer;
}

function mark(form, { evenIfEmpty }) {
  const given = new FormData(form).getAll("answer");
  if (!given.some((answer) => answer.trim())) {
    earned.delete(form);
    show(form, "unanswered", evenIfEmpty);
    return;
  }
  const share = shares[form.dataset.shape](given, JSON.parse(form.dataset.key), form);
  earned.set(form, share * worth(form));
  const verdict = share === 1 ? "right" : share > 0 ? "partly_right" : "wrong";
  show(form, form.dataset.shape === "written" ? "compare" : verdict, true);
}

function showScore() {
  score.textContent = `${labels.score}${labels.colon} ${shown(sum([...earned.values()]))} / ${shown(sum(forms.map(worth)))}`;
}

function clear() {
  earned.clear();
  score.textContent = "";
  for (const form of forms) {
    form.reset();
    show(form, "", false);
  }
}

for (const form of forms) {
  form.querySelector("button").hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    mark(form, { evenIfEmpty: false });
    showScore();
  });
  form.addEventListener("input", (event) => {
    if (event.target.name === "mark") {
      mark(form, { evenIfEmpty: true });
    } else if (form.dataset.shape !== "written") {
      // A verdict must not stand beside an answer that it was not given for.
      earned.delete(form);
      show(form, "", false);
    }
    if (score.textContent) showScore();
  });
}
document.getElementById("mark-all").addEventListener("click", () => {
  for (const form of forms) mark(form, { evenIfEmpty: true });
  showScore();
});
document.getElementById("start-again").addEventListener("click", () => {
  clear();
  forms[0].querySelector("input, select, textarea").focus();
});
document.querySelector("footer").hidden = false;
for (const form of forms) show(form, "", false);
