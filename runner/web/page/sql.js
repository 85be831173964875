// The SQL box. Live only.

/** @param {QueryResult} result */
function resultTable({ columns, rows, complete }) {
  /** @param {string} name @param {string | null} value */
  const cell = (name, value) => {
    if (value === null) return el("span", { class: "hint" }, "NULL");
    return name === "round_id" && /^\d+$/.test(value) ? roundLink(Number(value))
      : el("bdi", {}, value);
  };
  /** @type {Column<(string | null)[]>[]} */
  const described = columns.map(({ name, numeric }, i) =>
    ({ title: name, numeric, cell: (row) => cell(name, row[i]) }));
  const count = counted(rows.length, "row");
  return [hint(complete ? count : `The first ${count}: "tourney query" has no limit.`),
    tableOf(described, rows)];
}

/** @param {Visit} visit */
async function showSql(visit) {
  const ready = await ask("queries");
  if (visit.left.aborted) return;
  const box = el("textarea", { rows: "7", spellcheck: "false", "aria-label": "SQL" });
  box.value = visit.params.sql ?? "SELECT * FROM standings WHERE tournament = :tournament";
  const output = el("div", { class: "result" });
  const run = async () => {
    visit.remember({ sql: box.value });
    output.replaceChildren(hint("Running…"));
    const tournament = box.value.includes(":tournament") ? visit.tournament : "";
    output.replaceChildren(...await ask("query", { sql: box.value, tournament })
      .then(resultTable, (error) => [problem(error)]));
  };
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
  const runButton = button("Run", "Run (Ctrl+Enter)", run);
  runButton.className = "primary";
  /** @type {[string, string][]} */
  const options = ready.map((query) => [query.sql, `${query.name}: ${query.summary}`]);
  const readyMenu = menu("Query", [["", "Ready-made queries"], ...options], "", (sql) => {
    if (sql === "") return;
    box.value = sql;
    run();
  });
  visit.open(visit.tournament, "SQL");
  visit.main.append(card("SQL", box,
    el("div", { class: "filters" }, runButton, readyMenu,
      el("span", { class: "hint end" }, "Read-only, for up to 5 seconds and 1,000 rows.")),
    output));
  if (visit.params.sql) await run();
}
