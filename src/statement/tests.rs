//! Every statement here is the project's own.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use super::{draft, fuzz_statement};

/// The draft without its comments, with `/` for each line's end.
fn drafted(statement: &str) -> String {
    let text = draft(statement, Vec::new()).unwrap().text;
    Vec::from_iter(text.lines().filter(|it| !it.is_empty() && !it.starts_with("//"))).join(" / ")
}

fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

/// As AtCoder lays a statement out. In `format` and `sample`, `/` ends a line, and `//` a block.
fn with_block(constraints: &[&str], format: &str, sample: &str) -> String {
    let items: String = constraints.iter().map(|it| format!("- {it}\n")).collect();
    let block = |block: &str| block.split('/').map(|it| format!("> {it}\n>\n")).collect::<String>();
    let blocks =
        Vec::from_iter(format.split("//").map(block)).join("\nEach is in this format:\n\n");
    format!(
        "## Constraints\n\n{items}\n## Input\n\n{blocks}\n## Output\n\nPrint it.\n\n```input1\n{}\n```\n",
        lines(sample)
    )
}

/// As Codeforces does.
fn in_prose(story: &str, input: &str, sample: &str) -> String {
    format!(
        "<div><p>{story}</p></div><div class=\"section-title\">Input</div><p>{input}</p><div class=\"section-title\">Output</div><p>Print it.</p>\
         <div class=\"section-title\">Example</div><div class=\"title\">Input<div class=\"input-output-copier\">Copy</div></div><pre>{}</pre>",
        sample.replace('/', "<br>")
    )
}

const ARRAY: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, a_2, \dots, a_n$ ($1 \le a_i \le n$).";

#[test]
fn a_block_is_folded_into_arrays_records_tests_and_kinds() {
    let cases: [(&[&str], &str, &str, &str); 7] = [
        (
            &[
                r"$2 \leq N \leq 200\,000$",
                r"$1 \leq u_i, v_i \leq N \ (1 \leq i \lt N)$",
                "The given graph is a tree.",
            ],
            r"$N$/$u_1$ $v_1$/$\vdots$/$u_{N-1}$ $v_{N-1}$",
            "2/1 2",
            "N (2 ≤ N ≤ 200000) / N-1 lines: u v (1 ≤ u_i, v_i ≤ N; tree on N)",
        ),
        (
            &[
                r"$1 \le T \le 9$",
                r"$1 \le N \le 105$",
                r"$P$ is a permutation of $(1, \dots, N)$.",
                "The sum of $N$ over all test cases is at most $500$.",
            ],
            r"$T$/$\mathrm{case}_1$/$\vdots$/$\mathrm{case}_T$//$N$/$P_1$ $\ldots$ $P_N$",
            "1/2/2 1",
            "T tests (1 ≤ T ≤ 9) / N (1 ≤ N ≤ (50+55); sum(N) ≤ 500) / P[N] (permutation P)",
        ),
        (
            &[
                r"$1 \le H, W \le 9$",
                "$c_{i,j}$ is `.`, `#` or `S`.",
                "Exactly one pair $(i,j)$ satisfies $c_{i,j} =$ `S`.",
            ],
            r"$H$ $W$/$c_{11}c_{12} \dots c_{1W}$/:/$c_{H1}c_{H2} \dots c_{HW}$",
            "1 2/S#",
            "H W (1 ≤ H, W ≤ 9) / H lines: c (c in [#.S]; count(c = 'S') = 1; |c_i| = W)",
        ),
        (
            &[
                r"$1 \le Q \le 9$",
                r"$1 \le l \le r \le 50$",
                r"$|x| \le 5$",
                "There is at least one query of the second type.",
            ],
            r"$Q$/$\text{query}_1$/$\vdots$/$\text{query}_Q$//$1$ $x$//$2$ $l$ $r$",
            "1/2 1 1",
            "Q (1 ≤ Q ≤ 9) / Q lines: 1 x or 2 l r (1 ≤ l_i ≤ r_i ≤ 50; |x_i| ≤ 5; count(kind = 2) ≥ 1)",
        ),
        (
            &[r"$1 \le M, K_i \le 9$", r"$0 \le B_{i,1} < \dots < B_{i,K_i} \le 99$"],
            r"$M$/$K_1$/$B_{1,1}$ $\dots$ $B_{1,K_1}$/$\vdots$/$K_M$/$B_{M,1}$ $\dots$ $B_{M,K_M}$",
            "1/2/3 4",
            "M / M times: /     K (1 ≤ M, K_i ≤ 9) /     B[K] (0 ≤ B_{i,j} ≤ 99; increasing B)",
        ),
        (
            &["$N$ is an integer between $2$ and $9$, inclusive.", r"$1 \le p_i < i$"],
            r"$N$/$p_2$/$\vdots$/$p_N$",
            "3/1/2",
            "N (2 ≤ N ≤ 9) / N-1 lines: p (1 ≤ p_i < (i+1))",
        ),
        (
            &[
                r"$1 \le N \le 9$",
                r"$|x_i|, |y_i| \le 5$",
                r"$(x_i, y_i) \neq (x_j, y_j)$ if $i \neq j$.",
                "$S$ is a string of length $N$ consisting of lowercase English letters and `?`.",
            ],
            r"$N$ $S$/$x_1$ $y_1$/$\vdots$/$x_N$ $y_N$",
            "1 ?/0 0",
            "N S (1 ≤ N ≤ 9; |S| = N; S in [a-z?]) / N lines: x y (|x_i| ≤ 5; |y_i| ≤ 5; distinct (x, y))",
        ),
    ];
    for (constraints, format, sample, description) in cases {
        assert_eq!(drafted(&with_block(constraints, format, sample)), description);
    }
}

#[test]
fn prose_gives_the_layout_with_each_fields_bounds() {
    for (input, sample, description) in [
        (
            r"Each test contains multiple test cases. The first line contains $$$t$$$ ($$$1 \le t \le 10^4$$$) — the number of test cases. The only line of each test case contains two integers $$$n$$$ and $$$k$$$ ($$$1 \le n, k \le 50$$$, $$$n$$$ is even). The sum of $$$n$$$ over all test cases doesn't exceed $$$2 \cdot 10^5$$$.",
            "1/2 3",
            "t tests (1 ≤ t ≤ 10^4) / n k (1 ≤ n, k ≤ 50; even n; sum(n) ≤ 2·10^5)",
        ),
        (
            r"The first line contains integers $n$ and $m$ ($2 \le n \le 9$; $1 \le m \le 20$). Then $m$ lines follow, each containing two integers $u_i$, $v_i$ ($1 \le u_i, v_i \le n$). The graph is connected and has no loops or multiple edges.",
            "2 1/1 2",
            "n m (2 ≤ n ≤ 9; 1 ≤ m ≤ 20) / m lines: u v (1 ≤ u_i, v_i ≤ n; simple connected graph on n)",
        ),
        (
            r#"The first line contains a number <span class="tex-span"><i>n</i></span> (<span class="tex-span">1 ≤ <i>n</i> ≤ 10<sup>3</sup></span>). Each of the next <span class="tex-span"><i>n</i></span> lines contains <span class="tex-span"><i>n</i></span> characters. "<tt>x</tt>" marks a rock, and "<tt>o</tt>" marks sand."#,
            "2/xo/oo",
            "n (1 ≤ n ≤ 10^3) / n lines: s (s in [ox]; |s_i| = n)",
        ),
    ] {
        assert_eq!(drafted(&in_prose("", input, sample)), description);
    }
}

#[test]
fn each_way_of_saving_a_page_gives_the_same_draft() {
    let katex = |tex: &str| {
        format!(
            r#"<var><span class="katex"><span class="katex-mathml"><math><mi>N</mi><annotation encoding="application/x-tex">{tex}</annotation></math></span><span class="katex-html">N</span></span></var>"#
        )
    };
    let script = |tex: &str| {
        format!(
            r#"<span class="MathJax_Preview"></span><span class="MathJax"><nobr>N</nobr></span><script type="math/tex">{tex}</script>"#
        )
    };
    let page = |formula: &dyn Fn(&str) -> String| {
        format!(
            "<html><script>if (a < b) x = '<h3>Input</h3>'</script><span class=\"lang-ja\"><h3>Input</h3><pre>M</pre></span><h3>Constraints</h3><ul><li>{}</li><li>{}</li></ul><h3>Input</h3><pre>{}\n{}\n</pre>\
             <h3>Output</h3><h3>Sample Input 1 <span class=\"btn btn-copy\">Copy</span></h3><pre>1\r\n7\r\n</pre>",
            formula(r"1 \leq N \leq 2 \times 10^5"),
            formula(r"0 \leq A_i \leq 9"),
            formula("N"),
            formula(r"A_1 \ldots A_N"),
        )
    };
    let pasted = "Constraints\n1≤N≤2×10 \n5\n \n0≤A \ni\n\u{200B}\n ≤9\nInput\nN\nA \n1\n\u{200B}\n  … A \nN\n\u{200B}\n \nOutput\nSample Input 1\nCopy\n1\n7\nSample Output 1\n";
    for saved in [
        page(&|it| format!("<var>{it}</var>")),
        page(&katex),
        page(&script),
        pasted.to_owned(),
        pasted.replace('\n', "\r\n"),
    ] {
        assert_eq!(drafted(&saved), "N (1 ≤ N ≤ 2·10^5) / A[N] (0 ≤ A_i ≤ 9)", "{saved}");
        assert_eq!(draft(&saved, Vec::new()).unwrap().samples, 1);
    }
}

#[test]
fn an_exponent_that_a_copy_has_lost_is_asked_about() {
    let pasted = "Input\nThe first line contains an integer n (1≤n≤2⋅105).\nThe second line contains n integers a1,a2,…,an (1≤ai≤109).\n";
    let question = "? A browser's copy drops exponents. Is it right to read 109 as 10^9?";
    assert_eq!(drafted(pasted), format!("n (1 ≤ n ≤ 2·10^5) / a[n] (1 ≤ a_i ≤ 10^9) / {question}"));
}

#[test]
fn a_copy_that_ends_a_line_after_each_formula_is_read_as_sentences() {
    let pasted = "Input\nThe first line contains two integers n\n and k\n (1≤n≤50\n, 0≤k≤9\n) — the sizes.\n\n\
        The second line contains a string s\n of length n\n, consisting of lowercase Latin letters.\n\
        Output\nPrint it.\nExample\nInputCopy\n2 0\nab\nOutputCopy\nab\n";
    let whole = pasted.replace("\n ", " ").replace("\n,", ",").replace("\n)", ")");
    assert!(!drafted(&whole).contains('?'), "{}", drafted(&whole));
    assert_eq!(drafted(pasted), drafted(&whole));
    assert_eq!(drafted(&pasted.replace('\n', "\r\n")), drafted(&whole));
}

#[test]
fn several_right_outputs_are_an_open_question() {
    let statement = "Input\nThe only line contains an integer n (1≤n≤9).\nOutput\n\
        Print a divisor. If there are multiple answers, print any of them.\n";
    let question = "? Several outputs may be right. If so, name a `checker`.";
    assert_eq!(drafted(statement), format!("n (1 ≤ n ≤ 9) / {question}"));
}

#[test]
fn a_guarantee_that_is_not_understood_is_never_dropped() {
    for guarantee in [
        "The array is tasty.",
        "It is guaranteed that the answer exists.",
        "The values are not all equal.",
        "No three values are equal.",
        "One of $a_i$ is odd.",
        "There is an odd number in $a$.",
        r"$\gcd(a_1, n) = 1$",
        r"$a_i \le a_j$ if $i$ is odd.",
        r"$a_i \ne 2$ ($2 \le i \le n$)",
        r"At least one $a_i$ is even.",
        r"If $n$ is odd, then $a_i \ge 2$.",
        r"If $n$ is odd, the array is a palindrome.",
        r"Some $a_i$ may be equal, but never neighbours.",
        r"$a_i + a_j \le n$",
        "All $a_i$ are odd or prime, and fit in a 32-bit integer.",
    ] {
        let constraints = [r"$1 \le n \le 9$", r"$1 \le a_i \le n$", guarantee];
        for statement in [
            with_block(&constraints, r"$n$/$a_1 \dots a_n$", "2/1 1"),
            in_prose("", &format!("{ARRAY} {guarantee}"), "2/1 1"),
        ] {
            assert_eq!(
                draft(&statement, Vec::new()).unwrap().questions,
                1,
                "{guarantee}: {}",
                drafted(&statement)
            );
        }
    }
}

#[test]
fn the_story_adds_what_the_samples_prove_and_asks_what_they_allow() {
    let with_story = |story, sample| {
        drafted(&in_prose(story, ARRAY, sample)).replace("n (1 ≤ n ≤ 9) / a[n] (1 ≤ a_i ≤ n", "")
    };
    assert_eq!(with_story("You are given a permutation.", "3/2 3 1"), "; permutation a)");
    assert_eq!(with_story("Make it a permutation.", "3/2 2 1"), ")");
    assert!(
        with_story("You are given distinct numbers.", "3/2 3 1")
            .ends_with("(Does `distinct a` hold?)")
    );
    assert!(
        with_story("It is guaranteed that a way exists.", "1/1")
            .ends_with("? It is guaranteed that a way exists.")
    );
}

#[test]
fn a_lower_bound_is_dropped_only_where_another_rule_has_it() {
    let statement =
        with_block(&[r"$1 \le n, m$", r"$1 \le u \le n + m \le 9$"], "$n$ $m$ $u$", "1 1 1");
    assert_eq!(drafted(&statement), "n m u (1 ≤ n; 1 ≤ m; 1 ≤ u ≤ n+m ≤ 9)");
    let positive =
        in_prose("", r"The only line contains a positive integer $n$ ($2 \le n \le 9$).", "2");
    assert_eq!(drafted(&positive), "n (2 ≤ n ≤ 9)");
}

#[test]
fn a_guarantee_counts_in_a_fields_meaning_and_in_the_output_section() {
    for meaning in [
        "no two of which are equal",
        "from lowest to highest",
        "which has a unique maximum",
        "in chronological order",
        "which are non-zero",
        "each a perfect square",
    ] {
        let input = format!("{} — the heights, {meaning}.", ARRAY.trim_end_matches('.'));
        assert_eq!(
            draft(&in_prose("", &input, "2/1 2"), Vec::new()).unwrap().questions,
            1,
            "{meaning}"
        );
    }
    let page =
        in_prose("", ARRAY, "1/1").replace("Print it.", "It is guaranteed that a way exists.");
    assert_eq!(draft(&page, Vec::new()).unwrap().questions, 1);
}

#[test]
fn a_negation_or_an_exception_is_not_read_as_its_opposite() {
    let signs = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \dots, a_n$ ($-9 \le a_i \le 9$, all non-positive).";
    assert!(drafted(&in_prose("", signs, "2/-1 0")).contains("a_i ≤ 0"));
    for letters in ["lowercase English letters except `z`", "digits, excluding `0`"] {
        let input =
            format!(r"The only line contains a string $s$ ($1 \le |s| \le 9$) of {letters}.");
        assert!(
            drafted(&in_prose("", &input, "a")).contains(&format!("? {}", &input[..20])),
            "{letters}"
        );
    }
}

#[test]
fn a_guarantee_beside_a_format_block_is_not_taken_for_the_format() {
    let statement =
        with_block(&[r"$1 \le n \le 9$", r"$1 \le a_i \le n$"], r"$n$/$a_1 \dots a_n$", "2/1 1");
    let statement = statement.replace("## Input\n", "## Input\n\nThe values form a staircase.\n");
    assert!(drafted(&statement).contains("? The values form a staircase."), "{statement}");
}

#[test]
fn a_rule_on_each_row_or_on_two_lists_is_not_taken_for_another() {
    let rows = [r"$1 \le n \le 9$", r"$0 \le a_{i,j} \le 9$", r"$\sum_{j=1}^n a_{i,j} > 0$"];
    let table = with_block(&rows, r"$n$/$a_{1,1} \dots a_{1,n}$/:/$a_{n,1} \dots a_{n,n}$", "1/1");
    let points = [r"$1 \le n, x_i, y_i, p_i, q_i \le 9$", "All points are distinct."];
    let lists =
        with_block(&points, "$n$/$p_1$ $q_1$/:/$p_n$ $q_n$/$x_1$ $y_1$/:/$x_n$ $y_n$", "1/1 1/2 2");
    assert_eq!([table, lists].map(|it| draft(&it, Vec::new()).unwrap().questions), [1, 1]);
}

#[test]
fn a_sample_that_does_not_fit_is_a_question() {
    assert!(drafted(&in_prose("", ARRAY, "2/1 3")).contains("? Sample 1 does not fit"));
    assert_eq!(draft(&in_prose("", ARRAY, "1/1"), vec!["1\n".to_owned()]).unwrap().questions, 1);
}

#[test]
fn limits_and_the_way_of_judging_become_settings() {
    let header = "time limit per test</p><p>1.5 seconds</p><p>memory limit per test 64 megabytes</p><p>input</p><p>in.txt</p><p>output</p><p>out.txt";
    let output =
        "The absolute or relative error may be $10^{-6}$. You may print each letter in any case.";
    let description = drafted(&in_prose(header, ARRAY, "1/1").replace("Print it.", output));
    assert!(
        description.ends_with(
            "output: any case, within 1e-6 / files: in.txt out.txt / timeout: 1.5 / memory: 64"
        ),
        "{description}"
    );
}

#[test]
fn what_is_no_single_statement_is_refused() {
    let refusal = |text: &str| draft(text, Vec::new()).err().unwrap_or_default();
    assert!(refusal("Dear diary").contains("no section with the heading `Input`"));
    assert!(
        refusal(&in_prose("time limit 1 s", ARRAY, "1/1").repeat(2)).contains("several problems")
    );
    assert!(refusal(&in_prose("", &ARRAY.repeat(1000), "1/1")).contains("more than 32 KiB"));
}

proptest! {
    #![proptest_config(proptest::test_runner::contextualize_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }))]

    #[test]
    fn a_damaged_statement_loads_only_with_no_open_question(seed in 0..3_usize, cuts in proptest::collection::vec((0..2000_usize, 0..12_usize), 1..5)) {
        let seeds = [
            include_str!("../../fuzz/seeds/statements/block.md"),
            include_str!("../../fuzz/seeds/statements/prose.html"),
            include_str!("../../fuzz/seeds/statements/pasted.txt"),
        ];
        let mut text: Vec<char> = seeds[seed].chars().collect();
        for (start, len) in cuts {
            let start = start % text.len();
            text.drain(start..text.len().min(start + len));
        }
        fuzz_statement(String::from_iter(text).as_bytes());
    }
}
