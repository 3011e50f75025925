//! Each kind of edit, and the bytes that accepting it gives.

use crate::kit::{accepted, import, shown};

/// The exported text, the colleague's version in any spelling, and the text once all is accepted.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    // Words
    ("Ship it on Monday.\n", "Ship it on Friday.", "Ship it on Friday.\n"),
    ("Ship it\non Monday.", "Do ship it on Monday at ten.", "Do ship it\non Monday at ten."),
    ("> one two\r\n> three four\r\n", "> one two four", "> one two\r\n> four\r\n"),
    ("a &amp; b \\* c\n", "a & x \\* c \\_d\\_ \\[e\\] snake_case", "a &amp; x \\* c \\_d\\_ \\[e\\] snake_case\n"),
    ("go\nto - there now\n", "go - there now", "go\n\\- there now\n"),
    ("Step 1. Go there now\n", "1\\. Go there now", "1\\. Go there now\n"),
    ("港口很大。🎈\n", "港口不大。🎈", "港口不大。🎈\n"),
    ("one <!-- note --> two three four\n", "one three four", "one<!-- note --> three four\n"),
    ("so $x_i^2$ is \\(y\\) here\n", "so $x_i^2$ was $y$ and $z$ here", "so $x_i^2$ was \\(y\\) and $z$ here\n"),
    // Formats
    ("a __b c d__ e\n", "a **b x d** e", "a __b x d__ e\n"),
    ("a __b c d__ e\n", "a **b** c **d** e", "a __b__ c __d__ e\n"),
    ("a __b c__ d e\n", "a **b** e", "a __b__ e\n"),
    ("a __b__ c d\n", "a c d", "a c d\n"),
    ("a __b__ c d\n", "a **b c** d", "a __b c__ d\n"),
    ("_a_ b c __d__ e\n", "*a* b *c* **d** e", "_a_ b _c_ __d__ e\n"),
    ("_a_ is unhappy\n", "*a* is *un*happy", "_a_ is *un*happy\n"),
    ("x **Note:** then\n", "x **Note:**&#116;hen", "x **Note:**&#116;hen\n"),
    ("run `a*b` now\n", "run `a*c` `now`", "run `a*c` `now`\n"),
    ("see [the old page][p] now\n\n[p]: http://a.example \"T\"\n", "see [the new page](http://a.example) now", "see [the new page][p] now\n\n[p]: http://a.example \"T\"\n"),
    ("see [the page](http://a.example) now\n", "see [the page](http://b.example/(x)) now", "see [the page](http://b.example/%28x%29) now\n"),
    ("see [the page](http://a.example) now\n", "see the page [now](http://a.example)", "see the page [now](http://a.example)\n"),
    ("# Top\n\nsee [[Other|that note]] above\n", "# Top\n\nsee this note [above](#top)", "# Top\n\nsee [[Other|this note]] [above](#top)\n"),
    ("see [[Other]] above all\n", "see above all", "see above all\n"),
    ("See [name] for more.\n\n[name]: http://a.b\n", "See [names](http://a.b) for more.", "See [names][name] for more.\n\n[name]: http://a.b\n"),
    ("See [a b c d][] now.\n\n[a b c d]: http://a.b\n", "See [x b y d](http://a.b) now.", "See [x b y d][a b c d] now.\n\n[a b c d]: http://a.b\n"),
    ("See [name]\n\n[name]: http://a.b\n", "See [name too](http://a.b)", "See [name too][name]\n\n[name]: http://a.b\n"),
    ("See [name] for more.\n\n[name]: http://a.b\n", "Read [name](http://a.b) to learn more.", "Read [name] to learn more.\n\n[name]: http://a.b\n"),
    ("Use `foo bar baz` now.\n", "Use ``foo a`b baz`` now.", "Use `` foo a`b baz `` now.\n"),
    ("Use `foo bar` now.\n", "Use ``` ``foo` bar ``` now.", "Use ``` ``foo` bar ``` now.\n"),
    ("Use ``a`b c`` now.\n", "Use ``a`b d`` now.", "Use ``a`b d`` now.\n"),
    ("Use ``a `b c`` now.\n", "Use `` `b c `` now.", "Use `` `b c `` now.\n"),
    ("See [it](v1/guide.md) now.\n", "See [it](v2/guide.md) now.", "See [it](v2/guide.md) now.\n"),
    ("See [it](guide.md) now.\n", "See [it](v2/guide.md) now.", "See [it](v2/guide.md) now.\n"),
    ("See [it](./v1/guide.md) now.\n", "See [it](../../mail/v1/guide.md) now.", "See [it](./v1/guide.md) now.\n"),
    // Formulas
    ("So $e^{x}y$ it is.\n", "So $e^{xy}$ it is.", "So $e^{xy}$ it is.\n"),
    ("So $\\sqrt{a}+b$ it is.\n", "So $\\sqrt{a+b}$ it is.", "So $\\sqrt{a+b}$ it is.\n"),
    ("So $\\frac{a}{b}+c$ it is.\n", "So $\\frac{a}{b+c}$ it is.", "So $\\frac{a}{b+c}$ it is.\n"),
    ("So $x^{\\mathrm{T}}$ it is.\n", "So ${x}^T$ it is.", "So $x^{\\mathrm{T}}$ it is.\n"),
    // Headings
    ("## Plan ##\n\nText.\n", "### Plan\n\nText.", "### Plan ##\n\nText.\n"),
    ("Plan\n====\n\nText.\n", "### Plan\n\nText.", "### Plan\n\nText.\n"),
    ("## Plan\nText here.\n", "Plan\n\nText here.", "Plan\n\nText here.\n"),
    ("The big\nplan\n\nText.\n", "## The new plan\n\nText.", "## The new plan\n\nText.\n"),
    // Paragraphs
    ("One.\r\n\r\nTwo.\r\n", "Zero.\n\nOne.\n\nNew *one*.\n\nTwo.\n\n## End", "Zero.\r\n\r\nOne.\r\n\r\nNew *one*.\r\n\r\nTwo.\r\n\r\n## End\r\n"),
    ("\u{feff}One.\n\nTwo.\n\nThree.\n\nFour.", "Two.\n\nThree.", "\u{feff}Two.\n\nThree."),
    ("---\ntags: a\n---\nOne.\n", "Zero.\n\nOne.", "---\ntags: a\n---\nZero.\n\nOne.\n"),
    ("---\ntitle: Old plan\n---\nOne.\n", "---\ntitle: New plan\n---\nOne.", "---\ntitle: New plan\n---\nOne.\n"),
    ("# Head\nText.\n", "# Head\n\nNew.\n\nText.", "# Head\n\nNew.\n\nText.\n"),
    ("> One.\n>\n> Two.\n\nOut.\n", "> One.\n>\n> New.\n\nOut.", "> One.\n>\n> New.\n\nOut.\n"),
    ("> One.\n>\n> Two.\n\nOut.\n", "> One.\n\nOut.", "> One.\n\nOut.\n"),
    ("One __a__ b. Two c d.\n", "One **a** b.\n\nTwo c d.", "One __a__ b.\n\nTwo c d.\n"),
    ("One a b.\n\nTwo __c__ d.\n", "One a b. Two **c** d.", "One a b. Two __c__ d.\n"),
    ("A __a__ &amp;\nb.\n\nB.\n\nC.\n", "B.\n\nC.\n\nA **a** & b.", "B.\n\nC.\n\nA __a__ &amp;\nb.\n"),
    // Lists
    ("* a\n* b\n\nEnd.\n", "- z\n- a\n- b\n  - n\n- c\n\nEnd.", "* z\n* a\n* b\n  * n\n* c\n\nEnd.\n"),
    ("Top.\n\n+ a\n", "Top.\n\n- z\n- a", "Top.\n\n+ z\n+ a\n"),
    ("1) a\n\n2) b\n", "1. a\n2. b\n3. c", "1) a\n\n2) b\n\n3) c\n"),
    ("1. a\n1. b\n", "1. a\n2. b\n3. c", "1. a\n1. b\n1. c\n"),
    ("- a\n    - b\n- c\n- d\n\nEnd.\n", "- a\n  - b\n  - n\n- c\n\nEnd.", "- a\n    - b\n    - n\n- c\n\nEnd.\n"),
    ("- [ ] a\n- [x] b\n", "- [x] a\n- [x] b\n- [ ] c", "- [x] a\n- [x] b\n- [ ] c\n"),
    ("- a\n- b\n- c\n", "- a\n  - b\n- c", "- a\n  - b\n- c\n"),
    // Tables
    ("| a | b |\n|---|--:|\n| 1 | 2 |\n", "a|b\n-|-\n0|x\\|y\n1|3", "| a | b |\n|---|--:|\n| 0 | x\\|y |\n| 1 | 3 |\n"),
    ("a|b\n-|-\n1|2\n3|4\n", "a|b\n-|-\n3|4\n5|6", "a|b\n-|-\n3|4\n5|6\n"),
    ("| a | b |\n|---|---|\n| 1 |   |\n", "a|b\n-|-\n1|2", "| a | b |\n|---|---|\n| 1 | 2  |\n"),
    ("Top.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n", "Top.\n\na|b|c\n-|-|-\n1|2|3", "Top.\n\n| a | b | c |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n"),
    // Code, HTML and notes
    ("- a\n\n  ~~~js\n  x = 1;\n  ~~~\n", "- a\n\n  ```\n  x = *2;\n    y();\n  ```", "- a\n\n  ~~~js\n  x = *2;\n    y();\n  ~~~\n"),
    ("<p align=center>a good one</p>\n", "a \\<b\\> one", "<p align=center>a &lt;b> one</p>\n"),
    ("A[^n] b.\n\n[^n]: Small print.\n", "A[^1] b.[^2]\n\n[^1]: Fine print.\n\n[^2]: More.", "A[^n] b.[^1]\n\n[^n]: Fine print.\n\n[^1]: More.\n"),
    ("A[^n] b c[^n] d.\n\n[^n]: Small print.\n", "A b c<sup>1</sup> d.", "A b c[^n] d.\n\n[^n]: Small print.\n"),
    ("A[^n] b c[^n] d.\n\n[^n]: Small print.\n", "A b c d.", "A b c d.\n"),
    ("A[^n] b c.\n\n[^n]: Small print.\n", "A b c.", "A b c.\n"),
];

#[test]
fn accepting_gives_the_colleagues_words_in_the_documents_spelling() {
    let outcomes = CASES.iter().map(|(exported, edited, wanted)| {
        let news = import(exported, &shown(edited), exported, &[]);
        let again = import(exported, &shown(edited), exported, &news.threads).threads.len();
        let found = accepted(exported, &news.threads);
        let is_right = (found.as_str(), news.counts.unplaced, again) == (*wanted, 0, 0);
        if is_right {
            String::new()
        } else {
            format!("{exported:?}\n  gave {found:?} {:?}\n  want {wanted:?}\n", news.counts)
        }
    });
    let wrong: String = outcomes.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

/// The exported text, the colleague's version, today's text, that once all is accepted, and how many are unplaced.
#[rustfmt::skip]
const MOVED_ON: &[(&str, &str, &str, &str, usize)] = &[
    ("Ship on Monday at nine.\n", "Ship on Friday at ten.", "Ship on Sunday at nine.\n", "Ship on Sunday at ten.\n", 1),
    ("Ship on Monday.\n", "Ship on Friday.", "Ship on Friday.\n", "Ship on Friday.\n", 0),
    ("One a.\n\nTwo b.\n", "One a.\n\nNew.\n\nTwo b.", "One a. More\nof it.\n\nTwo b.\n", "One a. More\nof it.\n\nNew.\n\nTwo b.\n", 0),
    ("Top.\n\nOne a.\n\nTwo b.\n", "Top.\n\nOne a.\n\nNew.\n\nTwo b.", "Top.\n\nTwo b.\n", "Top.\n\nNew.\n\nTwo b.\n", 0),
    ("Top.\n\nOne a.\n\nTwo b.\n", "Top.\n\nOne a. More.\n\nTwo b.", "Top.\n\nTwo b.\n", "Top.\n\nTwo b.\n", 1),
    ("Top.\n\nOne a.\n\nTwo b.\n", "Top.\n\nTwo b.", "Top.\n\nOne a. Mine.\n\nTwo b.\n", "Top.\n\nOne a. Mine.\n\nTwo b.\n", 1),
    ("We go there by the old road today.\n", "We go there today.", "We go there by the\r\nold road today.\r\n", "We go there today.\r\n", 0),
];

#[test]
fn edits_follow_a_text_that_has_moved_on_and_clashes_are_reported() {
    for (exported, edited, today, wanted, unplaced) in MOVED_ON {
        let news = import(exported, &shown(edited), today, &[]);
        assert_eq!((accepted(today, &news.threads).as_str(), news.counts.unplaced), (*wanted, *unplaced), "{edited:?}");
    }
}

#[test]
fn a_deletion_longer_than_a_passage_comes_in_parts() {
    let long: String =
        (0..3000).map(|word| format!("w{word}{}", if word % 1200 == 0 { "\n\n" } else { " " })).collect();
    let exported = format!("Top.\n\n{long}end\n\nBottom.\n");
    let news = import(&exported, &shown("Top.\n\nBottom."), &exported, &[]);
    assert_eq!(accepted(&exported, &news.threads), "Top.\n\nBottom.\n");
    assert!(news.counts.suggestions > 3 && news.counts.unplaced == 0);
}
