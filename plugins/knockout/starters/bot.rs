//! A Knockout bot for the duel protocol. Improve `choose`, and print debugging with `eprintln!`.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};

type Cell = (i32, i32);
const MOVES: [Cell; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

#[derive(Default)]
struct Field {
    n: i32,
    taken: HashSet<Cell>,
}

impl Field {
    fn free_neighbours(&self, (x, y): Cell) -> impl Iterator<Item = Cell> + '_ {
        MOVES
            .iter()
            .map(move |&(dx, dy)| (x + dx, y + dy))
            .filter(move |&(x, y)| x.abs().max(y.abs()).max((x + y).abs()) <= self.n)
            .filter(move |cell| !self.taken.contains(cell))
    }
}

/// The cell to step to: the one with the fewest ways on, but a dead end last.
fn choose(me: Cell, _opponent: Cell, field: &Field) -> Cell {
    field
        .free_neighbours(me)
        .min_by_key(|&cell| match field.free_neighbours(cell).count() {
            0 => 6,
            ways => ways,
        })
        .expect("a turn comes only with a legal move")
}

fn main() -> io::Result<()> {
    let mut field = Field::default();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        let word = words.next().unwrap_or("");
        let numbers: Vec<i32> = words.filter_map(|text| text.parse().ok()).collect();
        match (word, &numbers[..]) {
            ("duel", &[_rounds, n]) => field.n = n,
            ("round", &[_seat]) => field.taken.clear(),
            ("destroyed", &[x, y]) => {
                field.taken.insert((x, y));
            }
            ("turn", &[x, y, opponent_x, opponent_y]) => {
                let (me, opponent) = ((x, y), (opponent_x, opponent_y));
                field.taken.insert(me);
                field.taken.insert(opponent);
                let next = choose(me, opponent, &field);
                println!("{} {}", next.0 - x, next.1 - y);
                io::stdout().flush()?;
            }
            _ => {} // "win" and "lose" need no answer.
        }
    }
    Ok(())
}
