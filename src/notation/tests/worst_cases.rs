//! Each known worst case costs its algorithm a number of steps that is quadratic, or nearly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use pretty_assertions::assert_eq;

use super::load;
use crate::notation::Strategy;
use crate::problem::{Choices, Gen, Size};

const ARRAY: &str = "n (1 ≤ n ≤ 2000)\na[n] (1 ≤ a_i ≤ 10^9)";
const GRAPH: &str =
    "n m (2 ≤ n ≤ 2000, 1 ≤ m ≤ 4000)\nm lines: u v w (simple directed graph on n, 1 ≤ w ≤ 10^9)";

/// Random input of these sizes takes each of the algorithms under a third of this.
const MANY_STEPS: usize = 200_000;

/// Whether one of the first worst cases takes many steps, where a random case does not.
#[track_caller]
fn assert_is_slow(description: &str, steps: impl Fn(&[Vec<i128>]) -> usize) {
    let format = load(description);
    let steps_of = |strategy, seed| {
        let data = format.draw(strategy, &mut Gen::new(Size::Max, seed, &[])).data;
        steps(&Vec::from_iter(format.model.fields().map(|var| data.columns[var].values.clone())))
    };
    assert!(steps_of(Strategy::Uniform, 1) < MANY_STEPS / 3);
    assert!((0..200).any(|seed| steps_of(Strategy::Worst, seed) > MANY_STEPS));
}

/// Hoare's quicksort.
fn quicksort_steps(values: &[i128], pivot: fn(&[i128]) -> i128) -> usize {
    let (mut values, mut steps) = (values.to_vec(), 0);
    let mut parts = vec![&mut values[..]];
    while let Some(part) = parts.pop() {
        if part.len() < 2 {
            continue;
        }
        let (pivot, mut i, mut end) = (pivot(part), 0, part.len());
        steps += part.len();
        while i < end {
            i += part[i..].iter().take_while(|&&it| it < pivot).count();
            end -= part[..end].iter().rev().take_while(|&&it| it > pivot).count();
            if i < end {
                part.swap(i, end - 1);
                (i, end) = (i + 1, end - 1);
            }
        }
        let (left, right) = part.split_at_mut(i);
        parts.extend([&mut left[..end], right]);
    }
    steps
}

#[test]
fn quicksorts_are_slow() {
    let pivots: [fn(&[i128]) -> i128; 4] = [
        |part| part[0],
        |part| part[part.len() / 2],
        |part| part[(part.len() - 1) / 2],
        |part| {
            let mut three = [part[0], part[part.len() / 2], part[part.len() - 1]];
            *three.select_nth_unstable(1).1
        },
    ];
    for pivot in pivots {
        assert_is_slow(ARRAY, |fields| quicksort_steps(&fields[1], pivot));
    }
}

#[test]
fn hash_tables_are_slow() {
    assert_is_slow(ARRAY, |fields| {
        let mut buckets = HashMap::<i128, Vec<i128>>::new();
        let insert = |&key: &i128| {
            let bucket = buckets.entry(key % 2_357).or_default();
            bucket.extend((!bucket.contains(&key)).then_some(key));
            bucket.len()
        };
        fields[1].iter().map(insert).sum()
    });
    // A dict of CPython, at the size that it ends with; and a table that probes linearly.
    let probes: [fn(usize, usize) -> usize; 2] =
        [|slot, rest| 5 * slot + 1 + rest, |slot, _| slot + 1];
    for next in probes {
        assert_is_slow(ARRAY, |fields| {
            let keys = std::collections::HashSet::<&i128>::from_iter(&fields[1]).len();
            let mut table = vec![None; (keys * 3 / 2 + 1).next_power_of_two()];
            let insert = |&key: &i128| {
                let (mut slot, mut rest, mut steps) = (key as usize % table.len(), key as usize, 1);
                while *table[slot].get_or_insert(key) != key {
                    rest >>= 5;
                    (slot, steps) = (next(slot, rest) % table.len(), steps + 1);
                }
                steps
            };
            fields[1].iter().map(insert).sum()
        });
    }
}

/// A distance and a vertex.
type Visit = Reverse<(i128, usize)>;

/// The steps of a search from vertex 1 that goes on from whatever `pop` takes out of its queue.
fn relaxations<Q: Default + Extend<Visit>>(
    fields: &[Vec<i128>],
    pop: fn(&mut Q) -> Option<Visit>,
) -> usize {
    let mut edges = vec![Vec::new(); fields[0][0] as usize + 1];
    for ((&from, &to), &weight) in fields[2].iter().zip(&fields[3]).zip(&fields[4]) {
        edges[from as usize].push((to as usize, weight));
    }
    let (mut distances, mut queue, mut steps) = (vec![i128::MAX; edges.len()], Q::default(), 0);
    distances[1] = 0;
    queue.extend([Reverse((0, 1))]);
    while let Some(Reverse((_, from))) = pop(&mut queue).filter(|_| steps <= MANY_STEPS) {
        steps += edges[from].len();
        for &(to, weight) in &edges[from] {
            if distances[from] + weight < distances[to] {
                distances[to] = distances[from] + weight;
                queue.extend([Reverse((distances[to], to))]);
            }
        }
    }
    steps
}

#[test]
fn searches_for_shortest_paths_are_slow() {
    assert_is_slow(GRAPH, |fields| relaxations(fields, BinaryHeap::pop));
    assert_is_slow(GRAPH, |fields| relaxations(fields, VecDeque::pop_front));
}

#[test]
fn disjoint_sets_with_no_balancing_are_slow_whichever_way_they_link() {
    let unions = "n q (1 ≤ n, q ≤ 2000)\nq lines: u v (1 ≤ u, v ≤ n)";
    for [child, parent] in [[2, 3], [3, 2]] {
        assert_is_slow(unions, |fields| {
            let (mut parents, mut steps) = (Vec::from_iter(0..=2000), 0);
            for (&u, &v) in fields[child].iter().zip(&fields[parent]).take(1000) {
                let [u, v] = [u as usize, v as usize].map(|mut at| {
                    while parents[at] != at {
                        (at, steps) = (parents[at], steps + 1);
                    }
                    at
                });
                parents[u] = v;
            }
            steps
        });
    }
}

#[test]
fn naive_string_matching_is_slow() {
    let format = load("s t (s, t in [a-z]; |t| ≤ |s| ≤ 2000)");
    let steps = |seed| {
        let input = format.draw(Strategy::Worst, &mut Gen::new(Size::Max, seed, &[])).input;
        let (text, pattern) = input.trim().split_once(' ').unwrap();
        let matched =
            |at: &[u8]| at.iter().zip(pattern.bytes()).take_while(|(a, b)| **a == *b).count();
        // A match would end the search.
        text.as_bytes()
            .windows(pattern.len())
            .map(matched)
            .take_while(|&it| it < pattern.len())
            .sum()
    };
    assert!((0..200).map(steps).any(|steps: usize| steps > MANY_STEPS));
}

#[test]
fn the_same_choices_give_the_same_structure_at_another_scale() {
    let format = load("n (1 ≤ n ≤ 2000)\np[n-1] (parents p)");
    for seed in 0..20 {
        let (mut choices, mut g) = (Choices::new(), Gen::new(Size::Max, seed, &[]));
        let small = format.worst_case(&mut choices, 10, &mut g).unwrap().input;
        let (made, mut g) = (choices.clone(), Gen::new(Size::Max, seed + 1, &[]));
        let full = format.worst_case(&mut choices, 100, &mut g).unwrap().input;
        assert!(small.starts_with("200\n") && full.starts_with("2000\n"));
        let is_path = |input: &str| input.contains("\n1 2 3 4 5 6 7 8 9 10 11 12 ");
        assert_eq!((&choices, is_path(&full)), (&made, is_path(&small)));
    }
}
