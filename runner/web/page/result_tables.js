// Shows results as tables: standings, the cross table, and Swiss or bracket stages.

/** @type {Record<TextTable["columns"][0]["holds"], (text: string) => Child>} */
const cellRenderers = {
  words: nameElement,
  numbers: (text) => text,
  rounds: (text) => text && roundLink(Number(text)),
};

/** @param {TextTable} sheet */
function textTable({ columns, rows, left_out: leftOut }) {
  /** @type {Column<string[]>[]} */
  const described = columns.map(({ title, holds }, i) => ({
    title, numeric: holds !== "words", cell: (row) => cellRenderers[holds](row[i]),
  }));
  return [dataTable(described, rows),
    leftOut > 0 && hint(`And ${integerText(leftOut)} more: "${tournamentCommand("standings")}" lists all.`)];
}

const verdictMarks = { better: "*", worse: "*", undecided: "", "not tested": "?" };

/** @param {CrossTable} cross */
function crossTableKey({ cells, note }) {
  const hasUntested = cells.flat().some((cell) => cell?.verdict === "not tested");
  return ["The row's share of the points against the column, in percent.",
    "A star marks a pair in which one is clearly better.",
    hasUntested ? 'A pair with "?" needs more rounds to be read: ' +
      `run "${tournamentCommand("standings", "--cross")}".` : "",
    note].join(" ");
}

/** Blue where the row's entrant leads, orange where the column's does. @param {CrossTable} cross */
function heatMap({ labels, cells }) {
  const [ahead, behind] = [colourOf("seat-0"), colourOf("seat-1")];
  const numbered = labels.length > 5 || labels.some((label) => label.length > 10);
  /** @param {HeadToHead | null} headToHead @param {number} row @param {number} column */
  const cell = (headToHead, row, column) => {
    if (!headToHead) return el("td", { class: row === column ? "self" : "" });
    const { share, record, verdict } = headToHead;
    const rounded = share > 0 && share < 1 ? Math.min(Math.max(Math.round(share * 100), 1), 99)
      : share * 100;
    const element = el("td",
      { title: `${labels[row]} against ${labels[column]}: ${verdict}; ${percentText(share)}, ${record}` },
      verdictMarks[verdict], numbered ? String(rounded) : percentText(share));
    const colour = share > 0.5 ? ahead : behind;
    element.style.background = withOpacity(colour, Math.abs(share - 0.5) * 1.25);
    return element;
  };
  const head = labels.map((label, i) =>
    el("th", { scope: "col", title: label }, numbered ? String(i + 1) : nameElement(label)));
  const body = cells.map((row, i) => el("tr", {},
    el("th", { scope: "row" }, numbered && el("span", { class: "ordinal" }, String(i + 1)),
      nameElement(labels[i])),
    row.map((headToHead, j) => cell(headToHead, i, j))));
  return scrollBox(el("table", { class: numbered ? "heat dense" : "heat" },
    el("thead", {}, el("tr", {}, el("td"), head)), el("tbody", {}, body)));
}

/** @param {Duel} duel */
function duelBox({ sides }) {
  return el("div", { class: "duel" },
    sides.map(({ label, points, won }) => el("div", { class: won ? "won" : "" },
      nameElement(label), el("span", {}, points?.toLocaleString("en-US") ?? ""))),
    sides.length === 1 && el("div", { class: "hint" }, "bye"));
}

/** A column for each stage. @param {Stages} stages */
function stagesDiagram({ is_bracket: isBracket, stages }) {
  return scrollBox(
    el("div", { class: isBracket ? "stages bracket" : "stages" }, stages.map((stage) =>
      el("div", { class: "stage" }, el("h3", {}, stage.title),
        el("ol", {}, stage.ties.map((duel) => el("li", {}, duelBox(duel)))),
        stage.left_out > 0 && hint(`and ${integerText(stage.left_out)} more`)))));
}
