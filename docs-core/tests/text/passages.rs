//! Passages, with their places marked as «these words».

use docs_core::text::passage::{Passage, locate, map};

use crate::kit::{self, mark, row, table, unmark};

/// Follows the passage marked in the first text through the others, which show where it must be.
#[track_caller]
fn follows(steps: &[&str]) {
    let (mut before, at) = unmark(steps[0]);
    let mut passages = [Passage::at(&before, at.unwrap())];
    for step in &steps[1..] {
        let after = unmark(step).0;
        map(&before, &after, &mut passages);
        assert_eq!(mark(&after, passages[0].at.clone()), *step);
        before = after;
    }
}

#[test]
fn takes_in_changes_inside_but_not_words_at_its_ends() {
    follows(&[
        "We «need four volunteers» for the gate.",
        "We «need about four volunteers» for the gate.",
        "We «need about twelve volunteers» for the gate.",
        "We really «need about twelve volunteers» today for the gate.",
        "We really «need about twelve helpers» today for the gate.",
        "We really «twelve helpers» today for the gate.",
    ]);
    follows(&["Feed «the cat» now.", "Feed the dog and «the cat» now.", "Feed «the cat» now."]);
}

#[test]
fn a_replaced_word_or_sentence_is_the_new_one() {
    follows(&[
        "The launch is on «Monday» at noon.",
        "The launch is on «Friday» at noon.",
        "The launch is by «Sunday» at noon.",
    ]);
    follows(&[
        "Doors open early. «Bring a coat.» We end at five.",
        "Doors open early. «Umbrellas are provided.» We end at five.",
    ]);
    follows(&["| tent | «waiting» | Kim |\n", "| tent | «done» | Kim |\n"]);
    follows(&["We meet on «Monday».\n\nBring chairs.\n\nEnd.\n", "We meet on «Friday».\n\nEnd.\n"]);
    follows(&["An un«believ»able plan.", "An un«believ»ably good plan."]);
}

#[test]
fn words_typed_later_where_a_passage_was_deleted_are_the_passage() {
    for gap in ["Meet on at noon.", "Meet on  at noon.", "Meet at noon."] {
        let typed = if gap.contains("on  ") || gap.contains(" on ") {
            "Meet on «Friday» at noon."
        } else {
            "Meet «today» at noon."
        };
        follows(&["Meet on «Monday» at noon.", gap, typed]);
    }
    follows(&[
        "We meet on «Monday».",
        "We meet on «Mon».",
        "We meet on .",
        "We meet on «Fri».",
        "We meet on «Friday».",
    ]);
    follows(&["«Monday» is the day.\n", "is the day.\n", "Top.\n\nis the day.\n", "Top.\n\n«Friday» is the day.\n"]);
    follows(&["- bring «four chairs»\n- go\n", "- bring\n- go\n", "- bring \n- go\n", "- bring «a tent»\n- go\n"]);
    follows(&["| tent | «open» | Kim |\n", "| tent |  | Kim |\n", "| tent |  | Kai |\n", "| tent | «done» | Kai |\n"]);
    follows(&[
        "We all meet on «Monday» at noon.",
        "We all meet on at noon.",
        "We all meet by at noon.",
        "We all meet by «ten» at noon.",
    ]);
    follows(&["我们需要«十二名»志愿者。", "我们需要志愿者。", "我们需要«很多»志愿者。"]);
}

#[test]
fn words_typed_elsewhere_or_in_another_sentence_do_not_fill_the_gap() {
    let (whole, gap) = ("Hi. Meet on «Monday» at noon. Bye.", "Hi. Meet on at noon. Bye.");
    follows(&[whole, gap, "Hi. Meet Kim on at high noon. Bye.", "Hi. Meet Kim on «Friday» at high noon. Bye."]);
    follows(&[whole, gap, "Hi. Bye.", "Hi. Dogs are welcome. Bye."]);
    follows(&[
        whole,
        gap,
        "Hi. Dogs stay on at all times here. Bye.",
        "Hi. Dogs stay on leads at all times here. Bye.",
    ]);
    follows(&["Hi. «Meet on Monday.» Bye.", "Hi. Bye.", "Hi. Dogs are welcome. Bye."]);
}

#[test]
fn a_passage_is_cut_off_at_the_limit_however_much_is_put_into_it() {
    let before = "Top. Start here and end there. Bottom.";
    let after = before.replace("here and ", &format!("here and {}", "wörd 🎈 ".repeat(kit::scaled(80_000, 20))));
    let mut passages = vec![Passage::at(before, 5..30); kit::scaled(1000, 20)];
    map(before, &after, &mut passages);
    for passage in &passages {
        assert_eq!(passage.quote, format!("Start here and {}wörd 🎈", "wörd 🎈 ".repeat(622)));
        assert_eq!(passage.at, Some(5..5 + passage.quote.len()));
    }
}

#[test]
fn a_rewritten_paragraph_or_sentence_loses_its_passage() {
    follows(&["One.\n\n«The launch is on Monday.»\n\nTwo.\n", "One.\n\nDogs must stay on a lead.\n\nTwo.\n"]);
    follows(&["Hi. The launch is on «Monday» at noon. Bye.", "Hi. Dogs must stay on leads here. Bye."]);
    follows(&["One.\n\nThe launch is on «Monday» at noon.\n", "One.\n\nNobody likes a Monday much.\n"]);
    follows(&["- rope\n- «tent»\n- map\n", "- rope\n- kettle\n- map\n"]);
}

#[test]
fn a_deleted_passage_comes_back_only_among_its_own_words() {
    let whole = "The launch is on Monday.\n\nWe need «four volunteers» for the gate.\n\nTickets cost nine euros.\n";
    let without = "The launch is on Monday.\n\nTickets cost nine euros.\n";
    follows(&[
        whole,
        without,
        "The launch is on Monday.\n\nLast year four volunteers left.\n\nTickets cost nine euros.\n",
        without,
        whole,
    ]);
}

#[test]
fn a_deleted_passage_does_not_move_to_its_twin() {
    follows(&[
        "Is the roof sound? «Yes.»\n\nBetween.\n\nWill it rain? Yes.\n",
        "Between.\n\nWill it rain? Yes.\n",
        "Between.\n\nWill it snow? Yes.\n",
    ]);
    follows(&["«The» cat sat. The dog ran.", "The dog ran."]);
    follows(&["The cat sat. «The» dog ran.", "«The» dog ran."]);
    let long = "This sentence is long enough to be known anywhere.";
    follows(&[
        &format!("# A\n\n«{long}»\n\n# B\n\n{long}\n"),
        &format!("# B\n\n{long}\n"),
        &format!("# B2\n\n{long}\n"),
    ]);
}

#[test]
fn a_deleted_row_does_not_pass_its_comment_on() {
    let marked = table(400).replace(&row(30), &row(30).replace("waiting for review", "«waiting for review»"));
    let without = table(400).replace(&row(30), "");
    follows(&[&marked, &without, &(without.clone() + &row(430)), &without.replace("item 130", "item 130b"), &marked]);
    follows(&[&marked, &(without.replace("nobody", "Kim") + &row(1030))]);
    follows(&[&marked, &without.replace("item", "task")]);
    follows(&[&marked, &marked.replace("nobody", "Kim").replace(&row(29).replace("nobody", "Kim"), "")]);
}

#[test]
fn a_row_or_section_that_is_added_later_is_not_the_deleted_one() {
    let row =
        |name: &str, state: &str| format!("| {name} | Room 12, second floor, east wing of the hall | {state} |\n");
    let ben = format!("Top\n\n{}", row("Ben", "«not paid»"));
    follows(&[&ben, "Top\n\n", &format!("Top\n\n{}", row("Dora", "not paid")), "Top\n\n", &ben]);
    for state in ["Status: «open»", "«The contract has not been signed by the tenant.»"] {
        let section = |name: &str, state: &str| format!("# Staff\n\nAll of us.\n\n## {name}\n\n{state}\n");
        let (none, dora) = ("# Staff\n\nAll of us.\n", section("Dora", &unmark(state).0));
        follows(&[&section("Ben", state), none, &dora, none, &section("Ben", state)]);
    }
}

#[test]
fn a_restore_makes_a_look_alike_the_passage_again() {
    let shapes = [
        "- NAME: second floor, east wing of the main hall, «not paid»\n",
        "- NAME\n  - Second floor, east wing of the main hall\n  - Rent: «not paid»\n",
        "## NAME\n\n### Rent\n\nSecond floor, east wing of the main hall: «not paid»\n",
    ];
    for shape in shapes {
        let of = |name| format!("# Rooms\n\n{}", shape.replace("NAME", name));
        follows(&[&of("Ben"), "# Rooms\n\n", &unmark(&of("Dora")).0, &of("Ben")]);
    }
    let sentence = "«The contract has not been signed by the tenant.»";
    follows(&[&format!("- {sentence}\n- Legal.\n"), "- Legal.\n", &format!("- Legal. {sentence}\n")]);
}

#[test]
fn respelled_words_do_not_hold_a_passage_in_a_row_that_was_replaced() {
    follows(&["| «Roof» | outstanding |\n| Door | outstanding |\n", "| Cellar | finished |\n| Door | finished |\n"]);
    follows(&["| Roof | «open» |\n| Door | open |\n", "| Cellar | done |\n| Door | done |\n"]);
    follows(&["| Julia | «van» |\n", "| Julie | tents |\n"]);
}

#[test]
fn a_corrected_typo_and_a_replace_all_leave_the_words_the_same() {
    let heading = |words: &str| format!("# Plan\n\n## {words}\n\nWe sleep in tents.\n");
    follows(&[&heading("«The accomodation»"), &heading("«The accommodation»")]);
    follows(&["## «Acme»\n\nAcme makes rockets.\n", "## «Zenith»\n\nZenith makes rockets.\n"]);
    follows(&[&heading("«Reciepts»"), &heading("«Receipts»"), &heading("«RECEIPTS»"), &heading("Deceits")]);
    follows(&["## «Acme»\n\nWe like Acme.\n", "## «Zenith»\n\nWe like Zenith.\n", "## Money\n\nWe like Zenith.\n"]);
}

#[test]
fn like_sections_keep_their_own_comments() {
    let text = |first: &str, second: &str| format!("# Plan\n\n## Roof\n\n{first}\n\n## Door\n\n{second}\n");
    follows(&[&text("«To do.»", "To do."), "# Plans\n\n## Roof\n\n«To do.»\n"]);
    follows(&[&text("To do.", "«To do.»"), "# Plans\n\n## Roof\n\nTo do.\n"]);
    follows(&[&text("«To do.»", "To do."), "# Plan\n\n## Door\n\nTo do.\n"]);
    follows(&[&text("Tiles\n\nTo do.", "Oak\n\n«To do.»"), "# Plan\n\n## Roof\n\nSlate\n\nTo do.\n"]);
    follows(&[&text("Tiles\n\n«To do.»", "Oak\n\nTo do."), "# Plan\n\n## Roof\n\nSlate\n\n«To do.»\n"]);
    follows(&[&text("To do.", "«To do.»"), "# Plan\n\n## Door\n\n«To do.»\n\n## Roof\n\nTo do.\n"]);
    follows(&[&text("«To do.»", "To do."), "# Plan\n\n## Door\n\nTo do.\n\n## Roof\n\n«To do.»\n"]);
}

#[test]
fn nothing_tells_which_of_equal_lines_was_deleted() {
    follows(&["- «call»\n- call\n- call\n- end\n", "- call\n- call\n- end\n"]);
    follows(&["- call\n- «call»\n- call\n- end\n", "Top\n\n- call\n- «call»\n- call\n"]);
}

#[test]
fn a_sentence_that_stands_once_is_found_anywhere() {
    let rest = "We need four volunteers for the gate.\n\nTickets cost nine euros.\n\nDogs are welcome.\n";
    let sentence = "«The launch is on Monday at the old harbour.»";
    follows(&[
        &format!("{sentence}\n\n{rest}"),
        &format!("{rest}\n{sentence}\n"),
        rest,
        &format!("Note: {sentence} Come!\n\n{rest}"),
    ]);
}

#[test]
fn follows_other_scripts_line_breaks_and_wrapping() {
    follows(&["我们需要«十二名志愿者»在门口帮忙。\n", "我们需要«十四名志愿者»在门口帮忙。\n"]);
    follows(&["one «two\nthree» four\n", "one «two\r\nthree» four\r\n", "one\r«two three»\rfour\r"]);
    follows(&["run «it now\nrun it» later please\n", "run «it now run it» later please\n"]);
    let filler = "and so on ".repeat(20_000);
    follows(&[&format!("{filler}«the red door» {filler}"), &format!("Top {filler}«the blue door» {filler}end")]);
}

#[test]
fn stays_on_its_words_behind_emoji() {
    let case = kit::field_case("anchor-after-emoji");
    let texts = [&case["input"]["markdown"], &case["action"][1]["markdown"], &case["expect"]["markdown"]];
    let [first, second, third] =
        texts.map(|text| text.as_str().unwrap().replace("Bring the ", "Bring the «").replace(" cake", " cake»"));
    follows(&[&first, &second, &third]);
}

#[test]
fn keeps_32_units_of_context_and_no_space_at_its_ends() {
    let (text, at) = unmark(&format!("{}« word\n»{}", "🎈".repeat(20), "b".repeat(40)));
    let passage = Passage::at(&text, at.unwrap());
    assert_eq!(
        (&*passage.quote, passage.prefix, passage.suffix),
        ("word", "🎈".repeat(15) + " ", format!("\n{}", "b".repeat(31)))
    );
}

#[test]
fn a_new_thread_is_placed_by_context_then_by_distance() {
    let text = "Roof? Yes. Door? Yes. Gate? Yes. A **bold** step.";
    let placed = |quote, prefix, near| mark(text, locate(text, quote, prefix, "", near));
    assert!(placed("Yes.", "", None).contains("Roof? «Yes.»"));
    assert!(placed("Yes.", "", Some(26)).contains("Gate? «Yes.»"));
    assert!(placed(" Yes. ", "Door?", Some(5)).contains("Door? «Yes.» "));
    assert!(placed("A bold step", "", None).contains("«A **bold** step»."));
    for missing in ["A, b", "No.", " ", ""] {
        assert_eq!(placed(missing, "", None), text);
    }
}
