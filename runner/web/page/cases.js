// Shows each version's result on each case, as a table and as a scatter plot of two versions.

/** @param {CaseRow} row */
function worstRelative(row) {
  return Math.min(...row.cells.map((cell) => cell ? cell[1] : 1));
}

/** @param {Cases} cases @param {PageContext} context */
function caseTable({ versions, unit, rows }, context) {
  const pageSize = 100;
  const holder = el("div");
  let count = Number(context.params.count) || pageSize;
  /** @param {CaseCell | null} cell */
  const result = (cell) => {
    if (!cell) return "";
    const [value, relative, hasFault, round] = cell;
    const text = value === null ? "fault" : unitText[unit](value) + (hasFault ? " (fault)" : "");
    return el("span", { class: hasFault ? "failed" : relative === 1 ? "best" : "",
      title: `${percentText(relative)} of the best` }, roundLink(round, text));
  };
  /** @type {(Column<CaseRow> & {order: (row: CaseRow) => number})[]} */
  const columns = [
    { title: "Case", cell: (row) => nameElement(row.label), order: () => 0 },
    ...versions.map((title, i) => ({ title, numeric: true,
      cell: (/** @type {CaseRow} */ row) => result(row.cells[i]),
      order: (/** @type {CaseRow} */ row) => row.cells[i]?.[1] ?? 2 })),
    { title: "Worst relative", numeric: true, cell: (row) => percentText(worstRelative(row)),
      order: worstRelative },
  ];
  /** @param {number} sorted */
  const draw = (sorted) => {
    const { order } = columns[sorted];
    const shown = [...rows].sort((a, b) => order(a) - order(b)).slice(0, count);
    /** @param {number} column */
    const redraw = (column) => {
      context.updateUrl({ sort: column, count });
      draw(column);
    };
    holder.replaceChildren(dataTable(columns, shown));
    holder.querySelectorAll("th").forEach((heading, i) => {
      if (i === sorted) heading.setAttribute("aria-sort", "ascending");
      heading.replaceChildren(button(columns[i].title, `Sort by ${columns[i].title}`, () => {
        redraw(i);
        holder.querySelectorAll("button")[i].focus();
      }));
    });
    if (count >= rows.length) return;
    holder.append(el("p", {}, button("More", "More cases", () => {
      count += pageSize;
      redraw(sorted);
    })));
  };
  draw(Number(context.params.sort) in columns ? Number(context.params.sort) : 0);
  return holder;
}

/** @param {Cases} cases @param {PageContext} context */
function caseScatter({ versions, unit, rows, lower_is_better: isLowerBetter }, context) {
  const holder = el("div");
  /** @param {string} axis @param {number} fallback */
  const versionMenu = (axis, fallback) => menu(axis, versions.map((name, i) => [String(i), name]),
    context.params[axis] in versions ? context.params[axis] : String(fallback), (value) => {
      context.updateUrl({ [axis]: value });
      draw();
    });
  const menus = [versionMenu("across", versions.length - 2), versionMenu("up", versions.length - 1)];
  const draw = () => {
    const [across, up] = menus.map((each) => Number(each.value));
    const points = rows.flatMap(({ label, cells }) => {
      const [x, y] = [cells[across]?.[0] ?? null, cells[up]?.[0] ?? null];
      return x === null || y === null ? [] : [{ x, y, label }];
    });
    const leftOut = rows.length - points.length;
    destroyPlots(holder);
    holder.replaceChildren(scatterPlot(versions[across], versions[up], unit, points),
      hint(`${versions[up]} did better on the cases ${isLowerBetter ? "below" : "above"} the line.` +
        (leftOut > 0 ? ` Left out, for a fault or no result: ${counted(leftOut, "case")}.` : "")));
  };
  draw();
  return [el("div", { class: "filters" }, el("label", {}, "Across", menus[0]),
    el("label", {}, "Up", menus[1])), holder];
}

/** @param {PageContext} context */
async function showCases(context) {
  const cases = await fetchApi("cases", { tournament: context.tournament });
  if (context.signal.aborted) return;
  context.setHeader(context.tournament, "Cases");
  if (cases.versions.length > 1) context.main.append(card("Two versions", caseScatter(cases, context)));
  context.main.append(card("Cases",
    hint(`Click a heading to put its worst cases first.${cases.lower_is_better ? " Lower is better." : ""}`),
    !cases.is_whole && hint("These are the first cases of the last versions: " +
      `"${tournamentCommand("cases")}" has all.`),
    caseTable(cases, context)));
}
