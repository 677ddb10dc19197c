use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use twincheck::{Handle, agree};

use super::{Model, Style, distinct, reach, shuffled};
use crate::support::*;

#[derive(Clone, Debug)]
pub(super) struct Bets {
    stake: u32,
    jurors: Vec<(String, Vec<usize>)>,
    teams: Vec<(String, Vec<bool>)>,
}

impl Model for Bets {
    fn text(&self, style: Style) -> String {
        let header =
            [self.jurors.len(), self.stake as usize, self.teams.len(), self.teams[0].1.len()];
        let mut text = header.map(|number| style.number(number)).join(" ") + "\n";
        for (name, forecast) in &self.jurors {
            let counts: Vec<String> = forecast.iter().map(|count| style.number(count)).collect();
            text += &format!("{name} {}\n", counts.join(" "));
        }
        for (name, solved) in &self.teams {
            let results: Vec<&str> =
                solved.iter().map(|&is| if is { "+" } else { style.dash }).collect();
            text += &format!("{name} {}\n", results.join(" "));
        }
        text
    }
}

/// Each forecast is the truth with two nudges of one, so that errors tie.
pub(super) fn bets() -> impl Strategy<Value = Bets> {
    const MOST_PROBLEMS: usize = 70;
    let name = || prop_oneof!["[a0]{1,3}", "[a-z0-9]{1,20}"];
    let nudges = vec((0..MOST_PROBLEMS, select(&[-1, 0, 1])), 2);
    let jurors = vec((name(), nudges), 1..10);
    let teams = vec((name(), vec(any::<bool>(), MOST_PROBLEMS)), 1..14);
    let k = prop_oneof![1..4_usize, 1..=MOST_PROBLEMS];
    (select(&[1, 7, 99_999, 100_000]), k, jurors, teams).prop_map(|(stake, k, jurors, teams)| {
        let mut teams = distinct(teams, |team| team.0.clone());
        teams.iter_mut().for_each(|team| team.1.truncate(k));
        let forecast = |nudges: Vec<(usize, isize)>| {
            let mut counts: Vec<usize> =
                (0..k).map(|at| teams.iter().filter(|team| team.1[at]).count()).collect();
            for (at, by) in nudges {
                counts[at % k] = counts[at % k].saturating_add_signed(by).min(teams.len());
            }
            counts
        };
        let jurors = distinct(jurors, |juror| juror.0.clone()).into_iter();
        Bets {
            stake,
            jurors: jurors.map(|(name, nudges)| (name, forecast(nudges))).collect(),
            teams,
        }
    })
}

fn jury() -> Handle {
    problem("jury-bets")
}

/// A stake of 60, and `m` teams that all have these results.
fn unanimous(forecasts: &[&str], m: usize, results: &str) -> String {
    let jurors = forecasts.iter().zip(0..).map(|(forecast, at)| format!("j{at} {forecast}\n"));
    let lines: String = jurors.chain((0..m).map(|at| format!("t{at} {results}\n"))).collect();
    format!("{} 60 {m} {}\n{lines}", forecasts.len(), results.split(' ').count())
}

#[test]
fn an_error_sums_absolute_differences() {
    // Against 2 0, the errors are 2, 2, 2 and 3: neither squared nor cancelling.
    assert_answer(jury(), unanimous(&["1 1", "0 0", "2 2", "0 1"], 2, "+ -"), "80\n");
}

#[test]
fn a_later_smaller_error_cancels_a_tie() {
    assert_answer(jury(), unanimous(&["0", "0", "1"], 1, "+"), "180\n");
}

#[test]
fn the_pool_is_divided_last_and_floored() {
    assert_answer(jury(), "3 5 1 1\na 1\nb 1\nc 0\nt +\n", "7\n");
}

#[test]
fn names_may_be_numbers_and_a_juror_may_share_a_teams() {
    assert_answer(jury(), "2 100000 2 1\n1 1\n01 2\n1 +\n01 -\n", "200000\n");
}

#[test]
fn a_dash_is_a_result_but_dashes_are_different_names() {
    assert_answer(
        jury(),
        "1 5 3 1\na 0\n- \u{2212}\n\u{2013} \u{2013}\r\n\t\u{2014} \u{2014}",
        "5\n",
    );
}

#[test]
fn counts_and_errors_do_not_wrap() {
    assert_answer(jury(), unanimous(&["256", "256", "0"], 256, "+"), "90\n");
    // An error of 256 * 256 is not a perfect forecast.
    let row = |field: &str| [field; 256].join(" ");
    assert_answer(jury(), unanimous(&[&row("256"), &row("0")], 256, &row("+")), "120\n");
}

#[test]
fn forecasts_have_up_to_five_digits() {
    let forecasts = ["10000 0", "10000 0", "0 0", "9999 0", "1000 0", "10000 10000"];
    assert_answer(jury(), unanimous(&forecasts, 10_000, "+ -"), "180\n");
}

#[test]
fn numbers_keep_their_ranges() {
    assert_range(jury(), [1, 100_000], |stake| format!("1 {stake} 1 1\na 0\nt +\n"));
    for column in [0, 15, 16, 30, 31, 39] {
        assert_range(jury(), [0, 3], |forecast| {
            let mut row = ["1"; 40];
            row[column] = forecast;
            unanimous(&[&row.join(" ")], 3, &["+"; 40].join(" "))
        });
    }
    assert_rejected(jury(), "0 1 1 1\nt +\n", "1:1 expected N from 1 to 10000, found `0`");
    assert_rejected(jury(), "1 1 0 1\na 0\n", "1:5 expected M from 1 to 10000, found `0`");
    assert_rejected(jury(), "1 1 1 0\na\nt\n", "1:7 expected K from 1 to 10000, found `0`");
}

#[test]
fn names_keep_their_alphabet_and_length() {
    assert_alphabet(jury(), is_printable, |name| format!("1 1 1 1\n{name} 0\nt +\n"));
    assert_alphabet(jury(), is_printable, |name| format!("1 1 1 1\na 0\n{name} +\n"));
}

#[test]
fn a_name_twice_in_one_list_is_rejected() {
    assert_rejected(
        jury(),
        "2 1 1 1\nab 0\nab 1\nt +\n",
        "3:1 juror 2 of 2: expected a new name, found `ab` repeated from line 2, column 1",
    );
    assert_rejected(
        jury(),
        "1 1 2 1\na 0\nt +\nt -\n",
        "4:1 team 2 of 2: expected a new name, found `t` repeated from line 3, column 1",
    );
}

#[test]
fn the_order_of_jurors_teams_and_problems_changes_nothing() {
    for_all(64, (bets(), any::<[u64; 3]>()), |(bets, [juror_seed, team_seed, problem_seed])| {
        let answer = agree(jury(), bets.text(Style::EXACT).as_bytes()).unwrap();
        let mut moved = Bets {
            jurors: shuffled(bets.jurors, juror_seed),
            teams: shuffled(bets.teams, team_seed),
            ..bets
        };
        moved.jurors.iter_mut().for_each(|juror| juror.1 = shuffled(juror.1.clone(), problem_seed));
        moved.teams.iter_mut().for_each(|team| team.1 = shuffled(team.1.clone(), problem_seed));
        assert_answer(jury(), moved.text(Style::EXACT), &answer);
    });
}

#[test]
fn the_whole_prize_shape_defeats_float_arithmetic() {
    let mut defeats = [0; 3];
    for seed in 0..20 {
        let input = jury().generate("whole-prize", twincheck::Size::Max, seed).unwrap();
        let stake: f64 = input.split(' ').nth(1).unwrap().parse().unwrap();
        let prize: f64 = agree(jury(), input.as_bytes()).unwrap().trim_end().parse().unwrap();
        let (n, winners) = (1000.0, 1000.0 * stake / prize);
        let floats = [n * stake * (1.0 / winners), stake / winners * n, n / winners * stake];
        assert_eq!(winners.fract(), 0.0);
        for (count, float) in defeats.iter_mut().zip(floats) {
            *count += usize::from(float < prize);
        }
    }
    assert_eq!(defeats, [18, 1, 14]);
}

#[test]
fn max_size_ordinary_input_is_solved() {
    let row = |field: &str, k| vec![field; k].join(" ");
    assert_answer(jury(), unanimous(&["1"; 10_000], 1, "+"), "60\n");
    assert_answer(jury(), unanimous(&[&row("1", 10_000)], 1, &row("+", 10_000)), "60\n");
    rejection(jury(), unanimous(&["1"; 10_001], 1, "+"));
    rejection(jury(), unanimous(&["1"], 10_001, "+"));
    rejection(jury(), unanimous(&[&row("1", 10_001)], 1, &row("+", 10_001)));
}

#[test]
fn shapes_up_to_max_size_reach_every_limit() {
    let found = reach(jury(), |lines, note| {
        let header: Vec<usize> = lines[0].iter().map(|field| field.parse().unwrap()).collect();
        ["N", "S", "M", "K"].into_iter().zip(&header).for_each(|(name, &value)| note(name, value));
        let (jurors, teams) = lines[1..].split_at(header[0]);
        for juror in jurors {
            note("juror length", juror[0].len());
            note("forecast", juror[1].parse().unwrap());
        }
        teams.iter().for_each(|team| note("team length", team[0].len()));
    });
    let limits = [
        ("K", 1, 1_000),
        ("M", 1, 1_000),
        ("N", 1, 1_000),
        ("S", 1, 100_000),
        ("forecast", 0, 1_000),
        ("juror length", 1, 20),
        ("team length", 1, 20),
    ];
    assert_eq!(found, limits);
}
