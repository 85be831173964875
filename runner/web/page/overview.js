// A tournament's front page.

/** A place on the page that is drawn again only when its data has changed. */
class Slot {
  constructor() {
    this.element = el("div", { class: "slot" });
    this.drawn = "";
  }

  /** @template Data @param {Data | null} data @param {(data: Data) => Child | Child[]} draw */
  fill(data, draw) {
    const text = JSON.stringify(data);
    if (text === this.drawn) return;
    this.drawn = text;
    const scrolling = () => [...this.element.querySelectorAll(".scrolls")];
    const offsets = scrolling().map((part) => [part.scrollLeft, part.scrollTop]);
    const opened = [...this.element.querySelectorAll("details")].map((each) => each.open);
    dropPlots(this.element);
    const isEmpty = data === null || (Array.isArray(data) && data.length === 0);
    this.element.replaceChildren(...el("div", {}, isEmpty ? [] : draw(data)).childNodes);
    this.element.querySelectorAll("details")
      .forEach((each, i) => each.open = opened[i] ?? each.open);
    offsets.forEach(([left, top], i) => scrolling()[i]?.scrollTo(left, top));
  }
}

/** @param {HTMLElement} element @param {boolean} isWide */
function wide(element, isWide = true) {
  element.classList.toggle("wide", isWide);
  return element;
}

/** @param {Heading} heading */
function headingOf({ name, facts, state, rounds, planned }) {
  const underWay = state !== "finished";
  return wide(el("header", { class: "heading" },
    el("h1", {}, el("bdi", {}, name), underWay && el("span", { class: "badge" }, state)),
    hint([...facts, counted(rounds, "round") + (underWay && planned > rounds
      ? ` of ${whole(planned)}` : "")].join(" · ")),
    underWay && planned > 0 && el("progress", { max: String(planned), value: String(rounds) })));
}

/** @param {Recommendation[]} picks */
function picksCard(picks) {
  const items = picks.filter(({ rounds }) => rounds.every((round) => canShowRound(round.id)))
    .map(({ why, rounds }) => el("a",
      { class: "pick", href: addressOf(["round", ...rounds.map((round) => round.id)].join("/")) },
      el("b", {}, why), rounds.map((round) => seatsLine(round.seats)),
      hint(rounds.map((round) => counted(round.plies, "move")).join(" and "))));
  return items.length > 0 && wide(card("Worth watching", el("div", { class: "picks" }, items)));
}

/** @param {Record<string, Slot>} slots @param {Overview} overview */
function fillOverview(slots, overview) {
  slots.heading.fill(overview.heading, headingOf);
  slots.standings.fill(overview.standings, ({ sheet, notes }) =>
    wide(card("Standings", sheet && sheetTable(sheet), notes.map(hint))));
  slots.ranges.fill(overview.ranges, (ranges) =>
    card("Estimates with 95% intervals", rangesPlot(ranges)));
  slots.cross.fill(overview.cross, (cross) => wide(card("Cross table", heatMap(cross),
    hint(`The row's share of the points against the column, in percent. ${cross.note}`)),
  cross.labels.length > 10));
  slots.stages.fill(overview.stages, (stages) =>
    wide(card(stages.is_bracket ? "Bracket" : "Swiss stages", stagesDiagram(stages),
      stages.is_bracket && hint("A tie goes to the higher seed."))));
  slots.versions.fill(overview.versions, (trend) =>
    card(`${trend.title} by version`, trendPlot(trend)));
  /** @param {string} title @returns {(histogram: Histogram) => Child} */
  const distribution = (title) => (each) => card(title, histogramPlot(each), hint(each.note));
  slots.scores.fill(overview.scores, distribution("Scores"));
  slots.lengths.fill(overview.lengths, distribution("Round lengths"));
  slots.times.fill(overview.move_times, distribution("Move times"));
  slots.losses.fill(overview.losses, (sheet) => wide(card("Losses and limits", sheetTable(sheet))));
}

/** @param {Record<string, Slot>} slots @param {Highlights} highlights */
function fillHighlights(slots, highlights) {
  slots.evidence.fill(highlights.evidence, ({ sentence, trend, note }) =>
    wide(card("How the evidence grew", el("p", { class: "finding" }, sentence), trendPlot(trend),
      hint(note))));
  slots.picks.fill(highlights.picks, picksCard);
  slots.faults.fill(highlights.faults, (faults) => wide(card("Faults", faultList(faults))));
}

/** @param {Visit} visit */
async function showOverview(visit) {
  const names = ["heading", "standings", "stages", "ranges", "cross", "evidence", "picks",
    "versions", "scores", "lengths", "times", "losses", "faults"];
  const slots = Object.fromEntries(names.map((name) => [name, new Slot()]));
  visit.open(visit.tournament, "");
  visit.main.append(el("div", { class: "grid" }, names.map((name) => slots[name].element)));
  const about = { tournament: visit.tournament };
  // The totals come at once; what needs rounds to be read follows.
  const refresh = async () => {
    const overview = await ask("overview", about);
    if (!visit.left.aborted) fillOverview(slots, overview);
    const highlights = await ask("highlights", about);
    if (!visit.left.aborted) fillHighlights(slots, highlights);
  };
  await refresh().finally(() => void keepFresh(refresh, visit.left));
}
