// A Knockout bot for the duel protocol. Improve choose(), and print debugging with console.error.
"use strict";

const readline = require("readline");

/** @typedef {[number, number]} Cell */

/** @type {Cell[]} */
const MOVES = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
/** @type {Set<string>} */
const taken = new Set();
let n = 0;

/**
 * @param {Cell} cell
 * @returns {Cell[]}
 */
function freeNeighbours([x, y]) {
  return MOVES
    .map(([dx, dy]) => /** @type {Cell} */ ([x + dx, y + dy]))
    .filter(([a, b]) => Math.max(Math.abs(a), Math.abs(b), Math.abs(a + b)) <= n)
    .filter((cell) => !taken.has(String(cell)));
}

/**
 * The cell to step to: the one with the fewest ways on, but a dead end last.
 * @param {{me: Cell, opponent: Cell}} players
 * @returns {Cell}
 */
function choose({ me }) {
  /** @type {(cell: Cell) => number} */
  const cost = (cell) => freeNeighbours(cell).length || 6;
  return freeNeighbours(me).reduce((best, cell) => (cost(cell) < cost(best) ? cell : best));
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [word, ...rest] = line.trim().split(" ");
  const numbers = rest.map(Number);
  if (word === "duel") { // duel ROUNDS N
    n = numbers[1];
  } else if (word === "round") { // round SEAT
    taken.clear();
  } else if (word === "destroyed") { // destroyed X Y
    taken.add(String(numbers));
  } else if (word === "turn") { // turn X Y OPPONENT_X OPPONENT_Y
    const [x, y, opponentX, opponentY] = numbers;
    taken.add(String([x, y])).add(String([opponentX, opponentY]));
    const next = choose({ me: [x, y], opponent: [opponentX, opponentY] });
    console.log(`${next[0] - x} ${next[1] - y}`);
  }
  // "win" and "lose" need no answer.
});
