"use strict";
// Users' text only ever becomes text nodes, never markup.
const { examples, counts } = JSON.parse(document.getElementById("browser-data").textContent);
const filters = document.getElementById("filters");
const list = document.getElementById("list");
const more = document.getElementById("more");
const PAGE = 10;
let matching = [];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Offsets count code points, and JavaScript's strings count UTF-16 units.
function marked(text, marks) {
  const characters = Array.from(text);
  const cuts = [...new Set([0, characters.length, ...marks.flatMap((m) => [m.start, m.end])])];
  return cuts.sort((a, b) => a - b).flatMap((start, index) => {
    const piece = characters.slice(start, cuts[index + 1] ?? start).join("");
    const kinds = new Set(marks.filter((m) => m.start <= start && start < m.end).map((m) => m.kind));
    const isGap = marks.some((m) => m.kind === "deleted" && m.start === start);
    return [
      ...(isGap ? [element("mark", "deleted")] : []),
      kinds.size ? element("mark", [...kinds].join(" "), piece) : piece,
    ];
  });
}

function editsOf(example, field) {
  return example.edits
    .filter((edit) => edit.field === field)
    .map((edit) => ({ ...edit, kind: edit.kind === "deleted" ? "deleted" : "inserted" }));
}

const quoted = (text) => (text ? `“${text}”` : "no answer");

function passageColumn(example) {
  const [start, end] = example.candidates[0].offsets;
  const golds = example.answers
    .filter((answer) => answer.start !== null)
    .map((a) => ({ kind: "gold", start: a.start, end: a.start + Array.from(a.text).length }));
  const marks = [...editsOf(example, "context"), ...golds, { kind: "chosen", start, end }];
  const reasons = example.reasons.map(
    ([name, push]) => `${name.replaceAll("_", " ")} ${push > 0 ? "+" : ""}${push.toFixed(2)}`,
  );
  return element("div", "",
    element("small", "", `${example.set} · ${example.outcome} · ${example.id}`),
    element("h3", "", ...marked(example.question, editsOf(example, "question"))),
    element("p", "passage", ...marked(example.context, marks)),
    element("p", "", `Gold: ${example.answers.map((a) => quoted(a.text)).join(", ") || "no answer"}`),
    element("p", "reasons", element("small", "",
      `What moved the choice against ${quoted(example.rival)}, in log-odds: ${reasons.join(", ")}.`)),
  );
}

function candidateTable(example) {
  const row = (tag, [first, ...numbers]) =>
    element("tr", "", element(tag, "", first), ...numbers.map((n) => element(tag, "n", n)));
  const rows = example.candidates.map((candidate) => row("td", [
    (candidate.text || "(no answer)") + (candidate.is_readers ? " ← reader" : ""),
    candidate.reader_score === null ? "re-read" : candidate.reader_score.toFixed(1),
    candidate.score.toFixed(2),
    (100 * candidate.f1).toFixed(0),
  ]));
  const head = element("thead", "", row("th", ["Candidate", "Reader's logits", "Score", "F1"]));
  return element("div", "", element("table", "", head, element("tbody", "", ...rows)));
}

function showMore() {
  for (const example of matching.slice(list.children.length, list.children.length + PAGE)) {
    list.append(element("article", "", passageColumn(example), candidateTable(example)));
  }
  more.hidden = list.children.length >= matching.length;
}

function applyFilters() {
  const passes = (item) => [...filters.elements].every((f) => !f.value || item[f.name] === f.value);
  matching = examples.filter(passes);
  const total = counts.filter(passes).reduce((sum, item) => sum + item.count, 0);
  document.getElementById("count").textContent =
    `${total.toLocaleString("en")} test questions match; ${matching.length} of them are in this file.`;
  list.replaceChildren();
  showMore();
}

for (const select of filters.elements) {
  const values = [...new Set(counts.map((item) => item[select.name]))];
  select.append(new Option("all", ""), ...values.map((value) => new Option(value, value)));
}
filters.addEventListener("change", applyFilters);
more.addEventListener("click", showMore);
applyFilters();
