//! Names, encodings, offsets, mentions, secrets and search.

use docs_core::text::encoding::{Encoding, decode, encode};
use docs_core::text::offsets::{Utf16, utf16_len};
use docs_core::text::search::Query;
use docs_core::text::{mention, name, secret};

use crate::kit;

#[test]
fn a_title_gives_a_name_in_its_own_script() {
    for (title, wanted) in [
        (" Café: Menu 2! ", "cafe-menu-2"),
        ("Отчёт й", "отчёт-й"),
        ("会議メモ が", "会議メモ-が"),
        ("회의 हिन्दी", "회의-हिन्दी"),
        ("Größe ﬁ İ", "große-fi-i"),
        ("?! ❤️", "document"),
    ] {
        assert_eq!(name::stem_from_title(title), wanted);
    }
    assert_eq!(name::file_name(&name::stem_from_title(&"x".repeat(200)), 12), format!("{}-12.md", "x".repeat(77)));
    let case = kit::field_case("title-non-latin");
    let names = case["action"]
        .as_array()
        .unwrap()
        .iter()
        .map(|action| name::stem_from_title(action["title"].as_str().unwrap()));
    assert_eq!(names.collect::<std::collections::HashSet<_>>().len(), case["expect"]["distinctFileNames"]);
}

#[test]
fn an_upload_keeps_its_name_and_leads_nowhere() {
    for (raw, n, wanted) in [
        ("My Gro\u{308}ße.MARKDOWN", 1, Some("My Größe.md")),
        ("README.MD", 2, Some("README-2.MD")),
        ("../a\\. .b\nc.md", 1, Some("b-c.md")),
        (".md", 1, Some("document.md")),
        ("notes.txt", 1, None),
    ] {
        assert_eq!(name::upload_name(raw, n).as_deref(), wanted);
    }
    assert_eq!(name::upload_name(&format!("{}.md", "é".repeat(126)), 2), Some(format!("{}-2.md", "é".repeat(125))));
}

#[test]
fn a_rename_needs_a_documents_name() {
    assert_eq!(name::rename_target(" Cafe\u{301} plan.MD ").as_deref(), Some("Café plan.MD"));
    for raw in ["plain", "a.txt", ".a.md", ".md", "../a.md", "a\\b.md", "a\nb.md", &format!("{}.md", "é".repeat(127))]
    {
        assert_eq!(name::rename_target(raw), None, "{raw:?}");
    }
}

#[test]
fn marked_utf16_is_written_back_as_it_was() {
    let text = "\u{FEFF}# Größe 🎈\r\n";
    for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
        assert_eq!(decode(&encode(text, encoding).unwrap()), (text.into(), encoding));
    }
    assert_eq!(encode("a", Encoding::Utf16Le).unwrap()[..], [0xFF, 0xFE, b'a', 0]);
}

#[test]
fn any_other_file_is_read_in_its_likeliest_encoding_and_not_written() {
    let (russian, japanese) =
        ("# Отчёт\n\nМы встречаемся в понедельник утром.\n", "# 会議のメモ\n\n月曜日の朝に集まります。\n");
    let rows: [(&[u8], &str, &str); 3] = [
        (b"# Gr\xF6\xDFe\r\n\r\nDie T\xFCr ist breit.", "# Größe\r\n\r\nDie Tür ist breit.", "windows-1252"),
        (&encoding_rs::WINDOWS_1251.encode(russian).0, russian, "windows-1251"),
        (&encoding_rs::SHIFT_JIS.encode(japanese).0, japanese, "Shift_JIS"),
    ];
    for (bytes, text, name) in rows {
        let (read, encoding) = decode(bytes);
        assert_eq!((&*read, encoding.name(), encoding.writable(), encode(text, encoding)), (text, name, false, None));
    }
    for malformed in [&b"\xFE\xFF\0H\0ix"[..], b"\xFF\xFE\0\xD8a\0", b"\xEF\xBB\xBFGr\xC3\xB6\xC3\x9Fe caf\xE9"] {
        let (read, encoding) = decode(malformed);
        let named = encoding_rs::Encoding::for_label(encoding.name().as_bytes()).unwrap();
        assert_eq!((&*named.encode(&read).0, encoding.writable()), (malformed, false));
    }
    assert_eq!(decode(b"one\0two").1, Encoding::Utf8);
    assert_eq!(decode(b"# T\n\na\0b\0c\0\n").1, Encoding::Utf8);
}

#[test]
fn offsets_convert_both_ways_except_inside_a_pair() {
    for text in ["plain ".repeat(100), "a é 日 🎈".repeat(100), "é".repeat(128)] {
        let offsets = Utf16::new(&text);
        let mut wanted = vec![None; utf16_len(&text) + 2];
        for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
            let units = text[..byte].encode_utf16().count();
            assert_eq!(offsets.to_utf16(byte), units);
            wanted[units] = Some(byte);
        }
        assert_eq!((0..wanted.len()).map(|units| offsets.to_byte(units)).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn only_a_free_standing_mention_asks() {
    for asking in ["@agent", "Hi @Agent, look", "(@AGENT).", "请@agent看", "a@agent @agent. Now"] {
        assert!(mention::asks_agent(asking), "{asking}");
    }
    for plain in ["me@agent", "@agents", "`@agent`", "x/@agent", "@agent.com", "@agent-two", "@@agent", "@agen"] {
        assert!(!mention::asks_agent(plain), "{plain}");
    }
}

fn key(body: &str) -> String {
    ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA PRIVATE KEY-----")).join(&format!("\n{body}\n"))
}

#[test]
fn a_token_is_a_secret_from_its_least_length_and_between_word_boundaries() {
    for (start, body, least) in
        [("sk-", "a", 20), ("ghp_", "b", 30), ("github_pat_", "c", 30), ("xoxb-", "1", 10), ("AKIA", "D", 16)]
    {
        let token = format!("{start}{}", body.repeat(least));
        assert_eq!(secret::find(&format!("é {token}.")).map(|secret| secret.range), Some(3..3 + token.len()));
        assert_eq!(secret::find(&format!("{} x{token}", &token[..token.len() - 1])), None);
    }
    assert_eq!(secret::find(&format!("AKIA{} sk-learn-model-selection-guide", "D".repeat(17))), None);
    assert!(secret::find(&format!("sk-proj-{}", "aB3".repeat(7))).is_some());
}

#[test]
fn a_secret_may_stay_but_not_be_changed_or_repeated() {
    for (old, new) in [
        (key("AAAA"), key("BBBB")),
        (key("AAAA").replace("-----END", "\nEnd"), key("BBBB").replace("-----END", "\nEnd")),
    ] {
        assert_eq!(secret::added(&old, &format!("Moved.\n\n{old} here")), None);
        assert_eq!(secret::added(&old, &new).map(|secret| secret.kind), Some("a private key"));
        assert_eq!(secret::added(&old, &format!("{old}\n{old}")).map(|secret| secret.range.start), Some(old.len() + 1));
    }
}

#[test]
fn a_search_ignores_case_and_normal_form() {
    let text = "# ОТЧЁТ\r\n  Cafe\u{301} (a.b) Straße\ncafé 会議 ΟΔΟΣ İzmir\n";
    let found = |words| {
        Query::new(words).unwrap().find(text, 9).into_iter().map(|hit| (&text[hit.at], hit.line)).collect::<Vec<_>>()
    };
    assert_eq!(found("CAFÉ"), [("Cafe\u{301}", 2), ("café", 3)]);
    for (words, wanted) in [
        ("отчёт", ("ОТЧЁТ", 1)),
        ("(A.", ("(a.", 2)),
        ("STRASSE", ("Straße", 2)),
        ("議", ("議", 3)),
        ("οδος", ("ΟΔΟΣ", 3)),
        ("izmir", ("İzmir", 3)),
    ] {
        assert_eq!(found(words), [wanted]);
    }
    assert_eq!(found("cafe"), []);
    let hits = Query::new("a").unwrap().find(text, 1);
    assert_eq!((hits.len(), &text[hits[0].snippet.clone()]), (1, "Cafe\u{301} (a.b) Straße"));
    assert!(Query::new(" \n").is_none() && Query::new(&"한".repeat(Query::MAX_UNITS)).is_some());
}
