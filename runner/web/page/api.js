// Gets a page's data, from the server's /api or from the responses stored in a report. Also makes
// the links between pages.

/** @type {Record<string, unknown> | null} */
const storedResponses = JSON.parse(elementById("answers").textContent || "null");
const isLive = storedResponses === null;
/** Set on a page that `tourney publish` wrote. */
const published = /** @type {PublicPage | PrivatePage | undefined} */ (storedResponses?.published);

/** `database` is such as " --db my.db", if the pages were asked for with it. */
const commandOptions = { database: "", tournament: 0 };

/** A command for the reader to type. @param {string} name @param {string} rest */
function suggestedCommand(name, rest = "") {
  return `tourney ${name}${commandOptions.database} ${rest}`.trimEnd();
}

/** The same for this page's tournament. @param {string} name @param {string} rest */
function tournamentCommand(name, rest = "") {
  return suggestedCommand(name, `--tournament ${commandOptions.tournament} ${rest}`);
}

/** In milliseconds. */
const refreshPause = 3000;

/** @typedef {Record<string, string | number>} Params */

/** The request was not at fault, so it may succeed later. */
class ServerError extends Error {}

/** Empty values are left out. @param {string} path @param {Params} params */
function withParams(path, params) {
  const given = Object.entries(params).filter(([, value]) => value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/**
 * @template {keyof Responses} Route
 * @param {Route} route
 * @param {Params} params
 * @param {AbortSignal | null} signal
 * @returns {Promise<Responses[Route]>}
 */
async function fetchApi(route, params = {}, signal = null) {
  const request = withParams(route, params);
  if (storedResponses) {
    const response = /** @type {Responses[Route] | undefined} */ (storedResponses[request]);
    if (response) return response;
    if (published) throw new Error("This page no longer holds that round.");
    throw new Error(
      `This report does not hold that page: "${suggestedCommand("serve")}" shows every round.`);
  }
  const noAnswer = () => {
    throw new ServerError('The server does not answer. Is "tourney serve" still running?');
  };
  const response = await fetch(`api/${request}`, { signal }).catch(noAnswer);
  if (response.status === 414) throw new Error("Too long: the server takes 8 KB of address.");
  const body = await response.json().catch(noAnswer);
  if (body.error) throw new (response.status >= 500 ? ServerError : Error)(body.error);
  return body;
}

/** @param {number} id */
function canShowRound(id) {
  return !storedResponses || withParams("round", { id }) in storedResponses;
}

/** @param {string} page @param {Params} params */
function pageUrl(page, params = {}) {
  return `#/${withParams(page, params)}`;
}

/** A link, if the round can be shown. @param {number} id @param {string} text */
function roundLink(id, text = String(id)) {
  return canShowRound(id) ? el("a", { href: pageUrl(`round/${id}`) }, text) : text;
}

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** The errors that are shown above the page, by what found them. @type {Map<string, unknown>} */
const statusErrors = new Map();

/** @param {"server" | "refresh"} finder @param {unknown} error null if all is well */
function showStatus(finder, error) {
  statusErrors.set(finder, error);
  const shown = statusErrors.get("server") ?? statusErrors.get("refresh");
  const isNews = shown && !document.querySelector("main > .problem");
  elementById("status").replaceChildren(...isNews ? [errorMessage(shown)] : []);
}

/**
 * Calls `refresh` every few seconds while the page is in view. The browser may share its cores
 * with the run, so the pause grows with the time that a refresh takes.
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} signal
 */
async function refreshPeriodically(refresh, signal) {
  let pause = refreshPause;
  while (isLive) {
    await sleep(pause);
    if (signal.aborted) return;
    if (document.hidden) continue;
    const began = performance.now();
    const error = await refresh().then(() => null, (thrown) => thrown);
    if (!signal.aborted) showStatus("refresh", error);
    pause = Math.min(Math.max(refreshPause, 25 * (performance.now() - began)), 15000);
  }
}
