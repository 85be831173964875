// Shows a tournament's front page: standings, plots, highlights and faults.

/** A part of the page that is drawn again only when its data has changed. */
class Section {
  constructor() {
    this.element = el("div", { class: "section" });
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
    destroyPlots(this.element);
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
function pageHeading({ name, facts, state, rounds, planned }) {
  const unfinished = state !== "finished";
  return wide(el("header", { class: "heading" },
    el("h1", {}, el("bdi", {}, name), unfinished && el("span", { class: "badge" }, state)),
    hint([...facts, counted(rounds, "round") + (unfinished && planned > rounds
      ? ` of ${integerText(planned)}` : "")].join(" · ")),
    unfinished && planned > 0 && el("progress", { max: String(planned), value: String(rounds) })));
}

/** @param {Answer[]} answers */
function answerCard(answers) {
  return wide(el("section", { class: "card answer" }, answers.flatMap(
    ({ sentence, details, is_decided: isDecided }) =>
      [el("p", { class: isDecided ? "finding decided" : "finding" }, sentence), ...details.map(hint)])));
}

/** @param {Highlight[]} picks @param {string} title */
function highlightsCard(picks, title = "Worth watching") {
  const items = picks.filter(({ rounds }) => rounds.every((round) => canShowRound(round.id)))
    .map(({ why, rounds, seat }) => el("a",
      { class: "pick",
        href: pageUrl(["round", ...rounds.map((round) => round.id)].join("/"), { seat: seat ?? "" }) },
      el("b", {}, why), rounds.map((round) => seatsLine(round.seats)),
      rounds.some((round) => round.plies > 0) &&
        hint(rounds.map((round) => counted(round.plies, "move")).join(" and "))));
  return items.length > 0 && wide(card(title, el("div", { class: "picks" }, items)));
}

/** @param {Record<string, Section>} sections @param {Overview} overview */
function fillOverview(sections, overview) {
  sections.heading.fill(overview.heading, pageHeading);
  sections.answers.fill(overview.answers, answerCard);
  sections.tuning.fill(overview.tuning, tuningCards);
  sections.standings.fill(overview.standings, ({ sheet, notes, methods }) =>
    wide(card("Standings", sheet && textTable(sheet), notes.map(hint), methods.length > 0 &&
      el("details", { class: "methods" }, el("summary", {}, " Methods"), methods.map(hint)))));
  sections.ranges.fill(overview.ranges, (ranges) => card("Estimates", rangesPlot(ranges),
    hint("The bars are 95% intervals. They do not say which of two is better.")));
  sections.cross.fill(overview.cross, (cross) =>
    wide(card("Cross table", heatMap(cross), hint(crossTableKey(cross))), cross.labels.length > 10));
  sections.stages.fill(overview.stages, (stages) =>
    wide(card(stages.is_bracket ? "Bracket" : "Swiss stages", stagesDiagram(stages),
      stages.is_bracket && hint("A tie goes to the higher seed."))));
  sections.versions.fill(overview.versions, (trend) =>
    card(`${trend.title} by version`, trendPlot(trend)));
  /** @param {string} title @returns {(histogram: Histogram) => Child} */
  const distribution = (title) => (each) => card(title, histogramPlot(each), hint(each.note));
  sections.scores.fill(overview.scores, distribution("Scores"));
  sections.lengths.fill(overview.lengths, distribution("Round lengths"));
  sections.times.fill(overview.move_times, distribution("Move times"));
  sections.losses.fill(overview.losses, (sheet) =>
    wide(card("Losses and limits", textTable(sheet))));
}

/** @param {Record<string, Section>} sections @param {Highlights} highlights */
function fillHighlights(sections, highlights) {
  sections.evidence.fill(highlights.evidence, (plots) => plots.map(({ title, lines, trend, note }) =>
    wide(card(title, el("p", {}, lines.join(" ")), trendPlot(trend), hint(note)))));
  sections.picks.fill(highlights.picks, highlightsCard);
  const { faults, faults_left_out: leftOut } = highlights;
  sections.faults.fill(faults.length > 0 ? { faults, leftOut } : null, () =>
    wide(card("Faults", faultList(faults), leftOut > 0 &&
      hint(`And ${integerText(leftOut)} more: ` +
        `"${tournamentCommand("query", "faults")}" counts them all.`))));
}

/** @param {PageContext} context */
async function showOverview(context) {
  const names = ["heading", "answers", "tuning", "standings", "stages", "ranges", "cross",
    "evidence", "picks", "versions", "scores", "lengths", "times", "losses", "faults"];
  const sections = Object.fromEntries(names.map((name) => [name, new Section()]));
  context.setHeader(context.tournament, "");
  context.main.append(el("div", { class: "grid" }, names.map((name) => sections[name].element)));
  const about = { tournament: context.tournament };
  // The overview comes at once. The highlights are slower, because the server must read rounds.
  const refresh = async () => {
    const overview = await fetchApi("overview", about);
    if (!context.signal.aborted) fillOverview(sections, overview);
    const highlights = await fetchApi("highlights", about);
    if (!context.signal.aborted) fillHighlights(sections, highlights);
  };
  await refresh().finally(() => void refreshPeriodically(refresh, context.signal));
}
