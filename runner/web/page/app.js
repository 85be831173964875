// Shows the page that the URL names, and the navigation bar. The scripts in this folder are joined
// into one, so after the document has loaded each may use what any other declares.
/// <reference path="api.d.ts" />

/**
 * What a function that shows a page is given.
 * @typedef {object} PageContext
 * @property {string[]} path the parts of the URL after the page's name
 * @property {Record<string, string>} params
 * @property {number} tournament
 * @property {HTMLElement} main
 * @property {AbortSignal} signal aborted when the reader leaves the page
 * @property {(tournament: number, title: string) => void} setHeader sets the bar and the title
 * @property {(more: Params) => void} updateUrl adds to the URL without leaving the page
 */

/** @param {Index} index @param {string} page @param {number} tournament */
function navigationBar(index, page, tournament) {
  const tabs = [["overview", "Overview"], ["cases", "Cases"],
    ...isLive ? [["rounds", "Rounds"], ["sql", "SQL"]] : []];
  const links = tabs.map(([name, text]) => el("a",
    { href: pageUrl(name, { tournament: tournament || "" }),
      ...(name === page && { "aria-current": "page" }) },
    text));
  const chooser = menu("Tournament",
    index.tournaments.map(({ id, name, label }) =>
      [String(id), [id, name, label].filter(Boolean).join(" · ")]),
    String(tournament),
    (id) => location.hash = pageUrl(page === "round" ? "overview" : page, { tournament: id }));
  return [el("a", { class: "brand", href: "#/" }, "tourney"), ...links,
    ...index.tournaments.length > 1 ? [chooser] : []];
}

/** By its id, label or name, as --tournament takes it. @param {Index} index @param {string} which */
function tournamentNamed({ tournaments, first }, which) {
  if (which === "") return first;
  const found = tournaments.find(({ id }) => String(id) === which) ??
    tournaments.find(({ label }) => label === which) ?? tournaments.find(({ name }) => name === which);
  if (!found) throw new Error(`There is no tournament "${which}".`);
  return found.id;
}

const currentPage = {
  controller: new AbortController(),
  /** Its entry in the browser's history. */
  entry: 0,
  /** Whether a new list of tournaments calls for loading it again. @type {(index: Index) => boolean} */
  isOutdated: () => false,
};
/** How far each entry in the history was scrolled. @type {Map<number, number>} */
const scrollPlaces = new Map();

/** @param {HTMLElement} main @param {AbortSignal} signal */
async function showCurrentUrl(main, signal) {
  const [, route = "", query = ""] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const [pageName, ...path] = route.split("/");
  const page = pageName || "overview";
  const params = Object.fromEntries(new URLSearchParams(query));
  /** @type {PageContext["updateUrl"]} */
  const updateUrl = (more) => {
    Object.assign(params, more);
    if (!signal.aborted) history.replaceState(history.state, "", pageUrl(route, params));
  };
  if (published) return showPublished(published, page, { path, params, main, signal, updateUrl });
  const index = await fetchApi("index");
  if (signal.aborted) return;
  commandOptions.database = index.db_option;
  /** @type {PageContext["setHeader"]} */
  const setHeader = (tournament, title) => {
    elementById("bar").replaceChildren(...navigationBar(index, page, tournament));
    const name = index.tournaments.find(({ id }) => id === tournament)?.name;
    document.title = [title, name, "tourney"].filter(Boolean).join(" · ");
  };
  setHeader(index.first, "");
  // An overview without a tournament in its URL follows the latest one.
  if (index.tournaments.length === 0 || (page === "overview" && !params.tournament)) {
    currentPage.isOutdated = ({ first }) => first !== index.first;
  }
  if (index.tournaments.length === 0) {
    main.append(card("No tournament yet", hint("This page will show the first that is run.")));
    return;
  }
  const tournament = tournamentNamed(index, params.tournament ?? "");
  commandOptions.tournament = tournament;
  const show = new Map([["overview", showOverview], ["cases", showCases], ["round", showRounds],
    ["rounds", showSearch], ["sql", showSql]]).get(page);
  if (!show) throw new Error("There is no such page.");
  await show({ path, params, tournament, main, signal, setHeader, updateUrl });
}

async function navigate() {
  scrollPlaces.set(currentPage.entry, scrollY);
  if (history.state === null) history.replaceState(Math.random(), "");
  const focused = document.activeElement?.getAttribute("name");
  currentPage.controller.abort();
  Object.assign(currentPage,
    { controller: new AbortController(), entry: history.state, isOutdated: () => false });
  const signal = currentPage.controller.signal;
  const main = elementById("main");
  destroyPlots(main);
  main.replaceChildren();
  main.setAttribute("aria-busy", "true");
  scrollTo(0, 0);
  showStatus("refresh", null);
  await showCurrentUrl(main, signal).catch((error) => {
    if (signal.aborted) return;
    main.append(errorMessage(error));
    showStatus("refresh", null);
    if (error instanceof ServerError) currentPage.isOutdated = () => true;
  });
  if (signal.aborted) return;
  if (focused) document.getElementsByName(focused)[0]?.focus({ preventScroll: true });
  if (scrollPlaces.get(currentPage.entry)) scrollTo(0, scrollPlaces.get(currentPage.entry) ?? 0);
  main.setAttribute("aria-busy", "false");
}

/** Notices when the server stops or hangs, and when it is back. */
async function watchServer() {
  const patience = 5000;
  while (isLive) {
    await sleep(refreshPause);
    if (document.hidden) continue;
    await fetchApi("index", {}, AbortSignal.timeout(patience)).then((index) => {
      showStatus("server", null);
      if (currentPage.isOutdated(index)) navigate();
    }, (error) => showStatus("server", error));
  }
}

history.scrollRestoration = "manual";
addEventListener("DOMContentLoaded", navigate);
addEventListener("DOMContentLoaded", watchServer);
addEventListener("hashchange", navigate);
// Plots and pictures keep the colours that they were drawn with, so a new theme needs a redraw.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", navigate);
