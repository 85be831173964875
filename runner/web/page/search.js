// The list of rounds, with its filters. Live only.

/** @param {Visit} visit @param {Found} found */
function filtersOf(visit, found) {
  /** @param {string} name @param {string} title @param {[string, string][]} options */
  const filter = (name, title, options) => el("label", {}, title,
    menu(name, [["", "any"], ...options], visit.params[name] ?? "", (value) => {
      location.hash = addressOf("rounds", { ...visit.params, [name]: value });
    }));
  /** @param {string[]} values @returns {[string, string][]} */
  const plain = (values) => values.map((value) => [value, value]);
  const id = el("input", { name: "id", inputmode: "numeric", size: "13" });
  id.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    location.hash = addressOf(`round/${encodeURIComponent(id.value.trim())}`);
  });
  return el("div", { class: "filters" },
    filter("entrant", "Entrant", found.entrants.map((each) => [String(each.id), each.label])),
    filter("outcome", "Outcome", plain(["win", "draw", "loss"])),
    filter("verdict", "Verdict",
      [["fault", "any fault"], ...plain(["OK", "WA", "TLE", "MLE", "RE", "ILE", "OLE", "CE"])]),
    el("label", { class: "end" }, "Go to round", id));
}

/** @type {Column<RoundSummary>[]} */
const foundColumns = [
  { title: "Round", cell: (round) => roundLink(round.id) },
  { title: "Result", cell: (round) => seatsLine(round.seats) },
  { title: "Moves", numeric: true, cell: (round) => whole(round.plies) },
  { title: "Seed", numeric: true, cell: (round) => String(round.seed) },
];

/** @param {Visit} visit */
async function showSearch(visit) {
  const pageSize = 50;
  /** @param {number} from */
  const search = (from) => ask("rounds", { ...visit.params, tournament: visit.tournament, from });
  const first = await search(0);
  if (visit.left.aborted) return;
  const [list, foot] = [el("div"), el("p")];
  visit.open(visit.tournament, "Rounds");
  visit.main.append(card("Rounds", filtersOf(visit, first), list, foot));

  /** @type {RoundSummary[]} */
  const rounds = [];
  /** The server searches a stretch at a time. @param {Found} found @param {number} wanted */
  const take = (found, wanted) => {
    if (visit.left.aborted) return;
    rounds.push(...found.rounds);
    if (found.rounds.length > 0) list.replaceChildren(tableOf(foundColumns, rounds));
    const next = found.next;
    if (next === null) {
      foot.replaceChildren(rounds.length > 0 ? `${counted(rounds.length, "round")} in all.`
        : "No round matches.");
      return;
    }
    /** @param {number} count */
    const goOn = (count) => {
      foot.replaceChildren(`Searching from round ${next}…`);
      search(next).then((more) => take(more, count),
        (error) => foot.replaceChildren(problem(error)));
    };
    if (rounds.length < wanted) goOn(wanted);
    else foot.replaceChildren(button("More", "More rounds", () => goOn(rounds.length + pageSize)));
  };
  take(first, pageSize);
}
