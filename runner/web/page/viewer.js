// The page of one round, and of two rounds side by side.

/** The first step at which they differ, or -1. @param {Step[]} one @param {Step[]} other */
function partingOf(one, other) {
  for (let i = 1; i < Math.max(one.length, other.length); ++i) {
    const [a, b] = [one[i], other[i]];
    if (!a || !b || a.seat !== b.seat || a.move !== b.move || a.forfeit !== b.forfeit) return i;
  }
  return -1;
}

/** @param {SeatResult} seat */
function resultBadges(seat) {
  return [
    seat.outcome !== null && el("span", { class: `badge ${seat.outcome}` }, seat.outcome),
    seat.score !== null && el("span", { class: "badge" }, `score ${decimal(seat.score)}`),
    seat.verdict !== "OK" && el("span", { class: "badge fault" }, seat.verdict),
  ];
}

/** @param {SeatResult[]} seats */
function seatsLine(seats) {
  return el("ul", { class: "seats" }, seats.map((seat, number) =>
    el("li", {}, swatched(`seat-${number}`, seat.label), resultBadges(seat))));
}

/**
 * One round's picture and transcript.
 * @param {Round} round
 * @param {number} parting
 * @param {(step: number) => void} onPick
 */
function boardOf(round, parting, onPick) {
  const picture = round.picture && new Picture(round.picture, round.steps);
  const position = round.steps.some((step) => step.position) && el("pre", { class: "position" });
  const transcript = new Transcript(round, onPick);
  transcript.parting = parting;
  const view = picture ? picture.element : position;
  return {
    element: el("div", { class: view ? "board" : "board plain" }, view, transcript.element),
    /** @param {number} wanted */
    show(wanted) {
      const step = Math.min(wanted, round.steps.length - 1);
      if (picture) picture.show(step);
      if (position) position.textContent = round.steps[step].position;
      transcript.show(step);
    },
  };
}

/** @param {Round} round */
function roundDetails(round) {
  const measured = round.seats.filter((seat) => seat.cpu_ms !== null);
  /** @type {Column<Seat>[]} */
  const usage = [
    { title: "Entrant", cell: (seat) => nameOf(seat.label) },
    { title: "CPU", numeric: true, cell: (seat) => timeText(seat.cpu_ms) },
    { title: "Longest move", numeric: true, cell: (seat) => timeText(seat.longest_move_ms) },
    { title: "Memory", numeric: true, cell: (seat) => memoryText(seat.memory_kib) },
  ];
  const facts = [`seed ${round.seed}`, counted(round.plies, "move"), round.settings];
  return card(`Round ${round.id}`,
    hint(facts.filter(Boolean).join(" · ")),
    round.seats.filter((seat) => seat.verdict !== "OK" || seat.reason).map(faultAccount),
    measured.length > 0 && tableOf(usage, measured),
    round.metrics.length > 0 && tableOf([
      { title: "Metric", cell: (metric) => nameOf(metric.name) },
      { title: "Of", cell: ({ seat }) => seat < 0 ? "the round" : nameOf(round.seats[seat].label) },
      { title: "Value", numeric: true, cell: (metric) => decimal(metric.value) },
    ], round.metrics),
    el("p", {}, "Play it again with ", el("code", {}, `tourney rerun ${round.id}`)));
}

/** @param {Round} round */
function sameSeedCard(round) {
  const others = round.same_seed.filter((other) => canShowRound(other.id));
  return others.length > 0 && card("On the same seed", tableOf([
    { title: "Round", cell: (other) => roundLink(other.id) },
    { title: "Result", cell: (other) => seatsLine(other.seats) },
    { title: "", cell: (other) => sideBySideLink(round.id, other.id) },
  ], others));
}

/** @param {number} one @param {number} other */
function sideBySideLink(one, other) {
  return el("a", { href: addressOf(`round/${one}/${other}`) }, "Side\u00a0by\u00a0side");
}

/** @param {Round[]} rounds @param {number} parting @param {Transport} transport */
function partingLine(rounds, parting, transport) {
  if (rounds.length < 2) return null;
  if (rounds[0].seed !== rounds[1].seed) return hint("These rounds are on different seeds.");
  if (parting < 0) return hint("Every move is the same in both.");
  transport.keys.p = () => transport.jump(parting);
  return el("p", { class: "parts" },
    button(`They part at move ${parting}`, "Go to where they part (P)",
      () => transport.jump(parting)));
}

/** @param {Round[]} rounds @param {Visit} visit */
function showPlayer(rounds, visit) {
  const parting = rounds.length > 1 ? partingOf(rounds[0].steps, rounds[1].steps) : -1;
  const last = Math.max(...rounds.map((round) => round.steps.length)) - 1;
  const boards = rounds.map((round) => boardOf(round, parting, (step) => transport.jump(step)));
  let addressTimer = 0;
  const transport = new Transport(last, (step) => {
    boards.forEach((board) => board.show(step));
    // The address names the move, once it has settled: browsers limit how often it may change.
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => visit.remember({ move: step }), 200);
  }, visit.left);
  visit.main.append(el("section", { class: "card viewer" },
    partingLine(rounds, parting, transport),
    transport.element,
    el("div", { class: rounds.length > 1 ? "sides" : "" }, rounds.map((round, i) =>
      el("div", {}, seatsLine(round.seats), boards[i].element))),
    el("p", { class: "hint keys" }, "← → step · with Shift, ten · Space plays · Home, End")));
  const asked = parseInt(visit.params.move, 10);
  transport.go(asked >= 0 ? asked : parting >= 0 ? parting : last);
}

/** @param {Round} round */
function untoldCard(round) {
  return el("section", { class: "card" }, seatsLine(round.seats),
    round.problem !== null && problem(`The moves cannot be shown: ${round.problem}`),
    excerpt("The referee's log", round.log || ""));
}

/** @param {Visit} visit */
async function showRounds(visit) {
  const rounds = await Promise.all(visit.path.slice(0, 2).map((id) => ask("round", { id })));
  if (visit.left.aborted) return;
  if (rounds.length === 0) throw new Error("The address names no round.");
  visit.open(rounds[0].tournament, `Round ${rounds.map((round) => round.id).join(" and ")}`);
  if (rounds.every((round) => round.steps.length > 0)) showPlayer(rounds, visit);
  else visit.main.append(el("div", { class: "grid" }, rounds.map(untoldCard)));
  if (rounds.some((round) => round.cut_short)) {
    visit.main.append(hint('Too long to show whole: "tourney replay" prints the rest.'));
  }
  visit.main.append(el("div", { class: "grid" }, rounds.map(roundDetails),
    rounds.length === 1 && sameSeedCard(rounds[0])));
}
