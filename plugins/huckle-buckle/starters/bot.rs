//! A Huckle Buckle seeker. It finds the treasure's column, then its row.
//!
//! Input: `t size` once. Each round: print a start `x y`, then moves `a b`. Each is answered by
//! start (a start that missed), hotter, cooler, or correct, which ends the round.

fn read_line() -> String {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.trim().to_string()
}

fn ask(first: i32, second: i32) -> String {
    println!("{} {}", first, second);
    read_line()
}

/// Goes from 0 to the treasure's place on one axis. True if it found the treasure.
fn search(size: i32, along_x: bool) -> bool {
    let gap = |a: i32, b: i32| (a - b).abs().min(size - (a - b).abs());
    let mut at = 0;
    let mut places: Vec<i32> = (0..size).collect();
    while places != [at] {
        let to = *places.iter().min_by_key(|&&p| -gap(at, p)).unwrap();
        let (a, b) = if along_x { (to - at, 0) } else { (0, to - at) };
        let answer = ask(a, b);
        if answer == "correct" {
            return true;
        }
        places.retain(|&p| (gap(to, p) < gap(at, p)) == (answer == "hotter"));
        at = to;
    }
    false
}

fn main() {
    let header: Vec<i32> = read_line().split(' ').flat_map(str::parse).collect();
    let (rounds, size) = (header[0], header[1]);
    for _ in 0..rounds {
        if ask(0, 0) != "correct" && !search(size, true) {
            search(size, false);
        }
    }
}
