// A light cycle that heads the way with the longest clear run.
//
// Input: `t size seats you` once. Each round: `size` rows of the arena, where `.` is free; then
// `turn` and every rider's `x y` (-1 -1 once crashed) before each move; at last `end PLACE`.
"use strict";

const WAYS = [
  { name: "up", dx: 0, dy: -1 },
  { name: "right", dx: 1, dy: 0 },
  { name: "down", dx: 0, dy: 1 },
  { name: "left", dx: -1, dy: 0 },
];

const input = require("readline").createInterface({ input: process.stdin });
const lines = input[Symbol.asyncIterator]();

/** @returns {Promise<string>} */
async function readLine() {
  const line = await lines.next();
  return line.done ? process.exit(0) : line.value;
}

/**
 * @param {string[][]} arena
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function choose(arena, x, y) {
  const runs = WAYS.map(({ dx, dy }) => {
    let run = 0;
    while ((arena[y + dy * (run + 1)] || [])[x + dx * (run + 1)] === ".") run++;
    return run;
  });
  return WAYS[runs.indexOf(Math.max(...runs))].name;
}

/** @returns {Promise<void>} */
async function main() {
  const [rounds, size, seats, you] = (await readLine()).split(" ").map(Number);
  for (let round = 0; round < rounds; round++) {
    const arena = [];
    while (arena.length < size) arena.push([...(await readLine())]);
    for (let line = await readLine(); line.startsWith("turn"); line = await readLine()) {
      const heads = line.split(" ").slice(1).map(Number);
      for (let seat = 0; seat < seats; seat++) {
        if (heads[2 * seat] >= 0) arena[heads[2 * seat + 1]][heads[2 * seat]] = "#";
      }
      console.log(choose(arena, heads[2 * you], heads[2 * you + 1]));
    }
  }
  process.exit(0);
}

main();
