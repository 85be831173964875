// Results as tables: standings, the cross table, and a format's stages.

/** @type {Record<Sheet["columns"][0]["holds"], (text: string) => Child>} */
const cellOf = {
  words: nameOf,
  numbers: (text) => text,
  rounds: (text) => text && roundLink(Number(text)),
};

/** @param {Sheet} sheet */
function sheetTable({ columns, rows, left_out: leftOut }) {
  /** @type {Column<string[]>[]} */
  const described = columns.map(({ title, holds }, i) => ({
    title, numeric: holds !== "words", cell: (row) => cellOf[holds](row[i]),
  }));
  return [tableOf(described, rows),
    leftOut > 0 && hint(`And ${whole(leftOut)} more: "tourney standings" lists all.`)];
}

/** Blue for the row's entrant, orange for the column's. @param {CrossTable} cross */
function heatMap({ labels, cells }) {
  const [ahead, behind] = [colourOf("seat-0"), colourOf("seat-1")];
  const numbered = labels.length > 5;
  /** @param {Meeting | null} meeting @param {number} row @param {number} column */
  const cell = (meeting, row, column) => {
    if (!meeting) return el("td", { class: row === column ? "self" : "" });
    const { share, record } = meeting;
    const rounded = share > 0 && share < 1 ? Math.min(Math.max(Math.round(share * 100), 1), 99)
      : share * 100;
    const element = el("td",
      { title: `${labels[row]} against ${labels[column]}: ${percent(share)}, ${record}` },
      numbered ? String(rounded) : percent(share));
    element.style.background = faded(share > 0.5 ? ahead : behind, Math.abs(share - 0.5) * 1.25);
    return element;
  };
  const head = labels.map((label, i) =>
    el("th", { scope: "col", title: label }, numbered ? String(i + 1) : nameOf(label)));
  const body = cells.map((row, i) => el("tr", {},
    el("th", { scope: "row" }, numbered && el("span", { class: "ordinal" }, String(i + 1)),
      nameOf(labels[i])),
    row.map((meeting, j) => cell(meeting, i, j))));
  return el("div", { class: "scrolls" }, el("table", { class: numbered ? "heat dense" : "heat" },
    el("thead", {}, el("tr", {}, el("td"), head)), el("tbody", {}, body)));
}

/** @param {Tie} tie */
function tieBox({ sides }) {
  return el("div", { class: "tie" },
    sides.map(({ label, points, won }) => el("div", { class: won ? "won" : "" },
      nameOf(label), el("span", {}, points?.toLocaleString("en-US") ?? ""))),
    sides.length === 1 && el("div", { class: "hint" }, "bye"));
}

/** A column for each stage. @param {Stages} stages */
function stagesDiagram({ is_bracket: isBracket, stages }) {
  return el("div", { class: "scrolls" },
    el("div", { class: isBracket ? "stages bracket" : "stages" }, stages.map((stage) =>
      el("div", { class: "stage" }, el("h3", {}, stage.title),
        el("ol", {}, stage.ties.map((tie) => el("li", {}, tieBox(tie)))),
        stage.left_out > 0 && hint(`and ${whole(stage.left_out)} more`)))));
}
