// Where a page's data comes from: the server's /api, or the same answers stored in a report.

/** @type {Record<string, unknown> | null} */
const stored = JSON.parse(framePart("answers").textContent || "null");
const isLive = stored === null;

/** @typedef {Record<string, string | number>} Params */

/** Empty values are left out. @param {string} path @param {Params} params */
function withParams(path, params) {
  const given = Object.entries(params).filter(([, value]) => value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/**
 * @template {keyof Answers} Topic
 * @param {Topic} topic
 * @param {Params} params
 * @returns {Promise<Answers[Topic]>}
 */
async function ask(topic, params = {}) {
  const question = withParams(topic, params);
  if (stored) {
    if (question in stored) return /** @type {Answers[Topic]} */ (stored[question]);
    throw new Error('This report does not hold that page: "tourney serve" shows every round.');
  }
  const response = await fetch(`api/${question}`).catch(() => {
    throw new Error('The server does not answer. Is "tourney serve" still running?');
  });
  if (response.status === 414) throw new Error("Too long: the server takes 8 KB of address.");
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {number} id */
function canShowRound(id) {
  return !stored || withParams("round", { id }) in stored;
}

/** @param {string} page @param {Params} params */
function addressOf(page, params = {}) {
  return `#/${withParams(page, params)}`;
}

/** A link, if the round can be shown. @param {number} id @param {string} text */
function roundLink(id, text = String(id)) {
  return canShowRound(id) ? el("a", { href: addressOf(`round/${id}`) }, text) : text;
}

/**
 * Calls `refresh` every few seconds while the page is in view. The browser may share its cores
 * with the run, so the pause grows with the time that a refresh takes.
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} left
 */
async function keepFresh(refresh, left) {
  const status = framePart("status");
  const shortestPause = 3000;
  let pause = shortestPause;
  while (isLive) {
    await new Promise((resume) => setTimeout(resume, pause));
    if (left.aborted) return;
    if (document.hidden) continue;
    const began = performance.now();
    await refresh().then(() => status.replaceChildren(),
      (error) => status.replaceChildren(problem(error)));
    pause = Math.min(Math.max(shortestPause, 25 * (performance.now() - began)), 15000);
  }
}
