//! A light cycle that heads the way with the longest clear run.
//!
//! Input: `t size seats you` once. Each round: `size` rows of the arena, where `.` is free; then
//! `turn` and every rider's `x y` (-1 -1 once crashed) before each move; at last `end PLACE`.

use std::collections::HashSet;

const WAYS: [(&str, i32, i32); 4] = [
    ("up", 0, -1),
    ("right", 1, 0),
    ("down", 0, 1),
    ("left", -1, 0),
];

fn read_line() -> String {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line
}

fn numbers(text: &str) -> Vec<i32> {
    text.split_whitespace().flat_map(str::parse).collect()
}

fn choose(free: &HashSet<(i32, i32)>, x: i32, y: i32) -> &'static str {
    let blocked_at = |dx: i32, dy: i32| (1..).find(|n| !free.contains(&(x + dx * n, y + dy * n)));
    let best = WAYS.iter().rev().max_by_key(|way| blocked_at(way.1, way.2));
    best.unwrap().0
}

fn main() {
    let header = numbers(&read_line());
    let (rounds, size, you) = (header[0], header[1], header[3] as usize);
    for _ in 0..rounds {
        let mut free = HashSet::new();
        for y in 0..size {
            free.extend(read_line().match_indices('.').map(|(x, _)| (x as i32, y)));
        }
        while let Some(rest) = read_line().strip_prefix("turn") {
            let heads = numbers(rest);
            for head in heads.chunks(2) {
                free.remove(&(head[0], head[1]));
            }
            println!("{}", choose(&free, heads[2 * you], heads[2 * you + 1]));
        }
    }
}
