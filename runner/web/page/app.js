// Which page the address names, and the bar above it. The files in this folder are joined into one
// script, so each may use what any other declares, once the document has loaded.
/// <reference path="answers.d.ts" />

/**
 * @typedef {object} Visit
 * @property {string[]} path what follows the page's name
 * @property {Record<string, string>} params
 * @property {number} tournament
 * @property {HTMLElement} main
 * @property {AbortSignal} left
 * @property {(tournament: number, title: string) => void} open draws the bar and the title
 * @property {(more: Params) => void} remember adds to the address, without leaving the page
 */

/** @param {Index} index @param {string} page @param {number} tournament */
function barOf(index, page, tournament) {
  const tabs = [["overview", "Overview"], ...isLive ? [["rounds", "Rounds"], ["sql", "SQL"]] : []];
  const links = tabs.map(([name, text]) => el("a",
    { href: addressOf(name, { tournament }), ...(name === page && { "aria-current": "page" }) },
    text));
  const chooser = menu("Tournament",
    index.tournaments.map(({ id, name }) => [String(id), `${id} · ${name}`]),
    String(tournament), (id) => location.hash = addressOf("overview", { tournament: id }));
  return [el("a", { class: "brand", href: "#/" }, "tourney"), ...links,
    ...index.tournaments.length > 1 ? [chooser] : []];
}

let currentVisit = new AbortController();

/** @param {HTMLElement} main @param {AbortSignal} left */
async function showAddress(main, left) {
  const [, route = "", query = ""] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const [named, ...path] = route.split("/");
  const page = named || "overview";
  const params = Object.fromEntries(new URLSearchParams(query));
  const index = await ask("index");
  if (left.aborted) return;
  // The bare address follows the latest tournament.
  if (route === "") {
    keepFresh(async () => {
      if ((await ask("index")).first !== index.first && !left.aborted) navigate();
    }, left);
  }
  /** @type {Visit["open"]} */
  const open = (tournament, title) => {
    framePart("bar").replaceChildren(...barOf(index, page, tournament));
    const name = index.tournaments.find(({ id }) => id === tournament)?.name;
    document.title = [title, name, "tourney"].filter(Boolean).join(" · ");
  };
  /** @type {Visit["remember"]} */
  const remember = (more) => {
    if (!left.aborted) history.replaceState(null, "", addressOf(route, { ...params, ...more }));
  };
  const tournament = Number(params.tournament) || index.first;
  open(tournament, "");
  if (index.tournaments.length === 0) {
    main.append(card("No tournament yet", hint("This page will show the first that is run.")));
    return;
  }
  const show = new Map([["overview", showOverview], ["round", showRounds], ["rounds", showSearch],
    ["sql", showSql]]).get(page);
  if (!show) throw new Error("There is no such page.");
  await show({ path, params, tournament, main, left, open, remember });
}

async function navigate() {
  currentVisit.abort();
  currentVisit = new AbortController();
  const left = currentVisit.signal;
  const main = framePart("main");
  dropPlots(main);
  main.replaceChildren();
  main.setAttribute("aria-busy", "true");
  framePart("status").replaceChildren();
  await showAddress(main, left).catch((error) => left.aborted || main.append(problem(error)));
  if (!left.aborted) main.setAttribute("aria-busy", "false");
}

addEventListener("DOMContentLoaded", navigate);
addEventListener("hashchange", navigate);
// Plots and pictures hold the colours that they were drawn with.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", navigate);
