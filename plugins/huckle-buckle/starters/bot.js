// A Huckle Buckle seeker. It finds the treasure's column, then its row.
//
// Input: `t size` once. Each round: print a start `x y`, then moves `a b`. Each is answered by
// start (a start that missed), hotter, cooler, or correct, which ends the round.
"use strict";

const input = require("readline").createInterface({ input: process.stdin });
const lines = input[Symbol.asyncIterator]();

/** @returns {Promise<string>} */
async function readLine() {
  const line = await lines.next();
  return line.done ? process.exit(0) : line.value;
}

/**
 * @param {number} first
 * @param {number} second
 * @returns {Promise<string>}
 */
function ask(first, second) {
  console.log(`${first} ${second}`);
  return readLine();
}

/**
 * Goes from 0 to the treasure's place on one axis.
 * @param {number} size
 * @param {boolean} alongX
 * @returns {Promise<boolean>} whether it found the treasure
 */
async function search(size, alongX) {
  /** @type {(a: number, b: number) => number} */
  const gap = (a, b) => Math.min(Math.abs(a - b), size - Math.abs(a - b));
  let at = 0;
  let places = [...Array(size).keys()];
  while (places.length > 1 || places[0] !== at) {
    const to = places.reduce((far, p) => (gap(at, p) > gap(at, far) ? p : far));
    const answer = await (alongX ? ask(to - at, 0) : ask(0, to - at));
    if (answer === "correct") return true;
    places = places.filter((p) => (gap(to, p) < gap(at, p)) === (answer === "hotter"));
    at = to;
  }
  return false;
}

/** @returns {Promise<void>} */
async function main() {
  const [rounds, size] = (await readLine()).split(" ").map(Number);
  for (let round = 0; round < rounds; round++) {
    if ((await ask(0, 0)) !== "correct" && !(await search(size, true))) await search(size, false);
  }
  process.exit(0);
}

main();
