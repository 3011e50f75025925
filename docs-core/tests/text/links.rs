//! Reading, resolving and repairing links.

use docs_core::links::{Address, Paths, Relocation, Unlinkable};
use docs_core::markdown::{Anchors, LinkForm, links};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

fn with_addresses_marked(text: &str) -> String {
    let mut marked = text.to_owned();
    for link in links(text).iter().rev() {
        marked.insert(link.address.end, '»');
        marked.insert(link.address.start, '«');
    }
    marked
}

#[test]
fn every_address_is_found_to_the_byte() {
    for marked in [
        "ä [a](«a.md#b» \"t\") ![p](<«my p.png»>) [n](«a(1).md») [e](«a\\).md») [![i](«i.png»)](«b.md»)",
        "[a [b](«b.md») c](c.md) \\[no](a.md) [no] (a.md) [no](a b.md) [[1]](«c.md»)",
        "[[«a»]] ![[«p.png»|300]] [[ «d/b#Two words» |x]] [[]] [[a\nb]]\n\n| x |\n|-|\n| [[«a»\\|b]] ` |\n| [b](«b.md») ` |",
        "[p]: «a.md» 'T'\r\n[q]:\r\n  <«b c.md»>\r\ntext\r\n[no]: c.md\r\n\r\n> - [r]: «d.md»\n\n[no]: e.md words",
        "> [two\n> lines](\n> «a.md»\n> 'T')\n\n-\t[tab](«b.md»)\n\n# [h](«c.md»)\n[p]: «d.md»",
        "<p align=center>\n<img alt='[no](a.md)' SRC=«a.png» srcset=\"«b.png» 1x, «c.png» 2x\">\n[no](a.md)\n</p>\n\nx <a href=\"«b.md»\">",
        "`[no](a.md)` ``[[no]] ` `` ` [a](«a.md»)\n\n    [no](a.md)\n\n- ```\n  [[no]]\n\n  ```\n  [[«a»]]\n\n~~~\n[no]: a.md",
        "- a\n\n    [in the item](«a.md»)\n\n> ```\n> [[no]]\n[[«a»]]",
        "<!-- [no](a.md)\n\n<a href=a.md> -->\n\nx <!-- [[no]] --> <https://a.example/[[no]]>\n\n<pre><a href=a.md></pre>",
        "$f[x](y)$ $$[[a]]$$ \\([[a]]\\) $5 [a](«a.md») $10\n\n$$\n[[a]]\n\n- [b](c)\n$$\n\n\\[\n[a](b)\n\\]\n\n\\[1 [[«a»]]\\] \\[x = f[a](b)\\] $a `$` [[«a»]]$",
        "$$a\n- [b](c)\n$$\n\n[[«a»]]\n$$\n[[b]]\n$$",
        "\u{FEFF}---\nup: \"[[«a»]]\"\nno: [[1, 2]]\n---\nx[^1]\n\n[^1]: [a](«a.md»)\n\n    More [[«b»]].\n\n[^2]: c.md",
    ] {
        assert_eq!(with_addresses_marked(&marked.replace(['«', '»'], "")), marked);
    }
}

#[test]
fn what_is_never_closed_is_searched_for_once() {
    for piece in [
        "[",
        "[](",
        "[](<",
        "[](a \"",
        "[](a (",
        "[[a",
        "\\(",
        "$a ",
        "x<!--",
        "x<a b=\"",
        "x<a b='<a c=\"' ",
        "[a]: b\n",
        "\\[\n\n",
    ] {
        let text = piece.repeat(100_000 / piece.len()) + "\n\n[[end]]";
        assert_eq!(&text[links(&text).last().unwrap().address.clone()], "end", "{piece}");
    }
}

#[test]
fn any_text_gives_addresses_in_order_that_do_not_overlap() {
    let pieces: Vec<_> = "[ ] ( ) [[ ]] ]( ]: < > <a\thref= \" ' ` $ \\ ! | # é \n \r \t > - ``` &#38; %C3 <pre> <!--"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let found = links(&text);
        assert!(found.is_sorted_by(|a, b| a.address.end <= b.address.start), "{text:?}");
        for address in found.iter().filter_map(|link| Address::of(&text, link)) {
            assert!(address.decode(address.path).len() <= address.path.len(), "{text:?}");
        }
    }
}

#[test]
fn slugs_are_githubs() {
    let anchors = Anchors::of(
        "# What's *new* in `v1.2`?\n## A & B\n## Größe_2\n## A & B\n## 🎈 Go\n\n<a id=\"here\"></a> x ^b1\n",
    );
    let slugs: Vec<_> = anchors.headings.iter().map(|it| &it.1).collect();
    assert_eq!(slugs, ["whats-new-in-v12", "a--b", "größe_2", "a--b-1", "-go"]);
    for (fragment, wanted) in [("a--b-1", Some(3)), ("A & B", Some(1)), ("Top#GRO\u{308}ßE 2", Some(2)), ("here", None)]
    {
        assert_eq!(anchors.heading(fragment), wanted, "{fragment}");
    }
    assert_eq!(["here", "^b1", "", "^b2", "gone"].map(|it| anchors.has(it)), [true, true, true, false, false]);
}

#[test]
fn an_address_leads_where_github_and_obsidian_lead() {
    let files = [
        "a.md",
        "x/a.md",
        "x/b.md",
        "y/b.md",
        "y/c.md",
        "z/c.md",
        "x/Café 1.md",
        "x/D.md",
        "x/d.md",
        "x/Ee.md",
        "x/eE.md",
        "i/p.png",
    ];
    let paths: Paths = files.into_iter().collect();
    for (link, wanted) in [
        ("[](a.md?plain=1#h)", "x/a.md"),
        ("[](../a.md)", "a.md"),
        ("[](/y/./b)", "y/b.md"),
        ("[](#h)", "x/from.md"),
        ("[](cafe%CC%81%201.MD)", "x/Café 1.md"),
        ("<a href='Caf&#233; 1.md'>", "x/Café 1.md"),
        ("[](D.md)", "x/D.md"),
        ("[](ee.md)", ""),
        ("[](c.md)", ""),
        ("[](../../a.md)", ""),
        ("[](https://example.org/a.md)", ""),
        ("[[a]]", "a.md"),
        ("[[B#h|words]]", "x/b.md"),
        ("[[y/b.md]]", "y/b.md"),
        ("[[./a]]", "x/a.md"),
        ("[[c]]", ""),
        ("![[P.png]]", "i/p.png"),
    ] {
        let address = Address::of(link, &links(link)[0]);
        assert_eq!(address.and_then(|it| paths.resolve("x/from.md", &it)).unwrap_or(""), wanted, "{link}");
    }
}

fn after_move(files: &[&str], text: &str, from: &str, to: &str) -> Result<String, Unlinkable> {
    let relocation = Relocation::new(files.iter().collect(), HashMap::from([(from.into(), to.into())]));
    Ok(relocation.repair(files[0], text, &links(text), &[])?.map_or(text.into(), |it| it.text))
}

#[test]
fn a_repaired_address_keeps_its_style() {
    let text = "[](a.md#h 'T') [](./a) [](</a.md?x>) [](A.md) <img src=a.md> [[a#H|w]] [[a.md]] [](b.md) `[](a.md)`";
    assert_eq!(
        after_move(&["i.md", "a.md"], text, "a.md", "d/ä (1).md").unwrap(),
        "[](d/ä%20%281%29.md#h 'T') [](./d/ä%20%281%29) [](</d/ä (1).md?x>) [](d/ä%20%281%29.md) <img src=d/ä%20(1).md> \
         [[ä (1)#H|w]] [[ä (1).md]] [](b.md) `[](a.md)`"
    );
    assert_eq!(after_move(&["i.md", "ä.md"], "[](%c3%a4.md)", "ä.md", "ö/ä.md").unwrap(), "[](%C3%B6/%c3%a4.md)");
    assert_eq!(after_move(&["i.md", "a.md"], "[](a.md) [[a]]", "a.md", "A.md").unwrap(), "[](A.md) [[a]]");
    assert_eq!(after_move(&["i.md", "a.md"], "[[a]]", "a.md", "C#.md"), Err(Unlinkable("C#.md".into())));
}

#[test]
fn a_moved_documents_own_links_lead_where_they_did() {
    let text = "[](#h) [](i.md) ![](gone.gif) [](src/) [](../out.md) [](/a.md) [](mailto:a@example.org) [[a]]";
    assert_eq!(
        after_move(&["i.md", "a.md"], text, "i.md", "d/j.md").unwrap(),
        "[](#h) [](j.md) ![](../gone.gif) [](../src/) [](../../out.md) [](/a.md) [](mailto:a@example.org) [[a]]"
    );
}

#[test]
fn a_wiki_link_that_another_file_would_capture_gains_a_directory() {
    let files = ["i.md", "x/a.md", "b.md"];
    for (to, wanted) in [("a.md", "[[x/a]]"), ("y/a.md", "[[x/a]]"), ("y/z/a.md", "[[a]]")] {
        assert_eq!(after_move(&files, "[[a]]", "b.md", to).unwrap(), wanted, "{to}");
    }
}

type Tree = BTreeMap<String, String>;

#[allow(clippy::disallowed_methods, reason = "reads fixtures, not a chat's folder")]
fn read_tree(root: &Path, directory: &Path, tree: &mut Tree) {
    for path in directory.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_tree(root, &path, tree);
        } else {
            let text = std::fs::read_to_string(&path).ok().filter(|_| path.extension().is_some_and(|it| it == "md"));
            tree.insert(path.strip_prefix(root).unwrap().to_str().unwrap().into(), text.unwrap_or_default());
        }
    }
}

/// Where each link of each file leads.
fn targets(tree: &Tree) -> BTreeMap<&str, Vec<Option<String>>> {
    let paths: Paths = tree.keys().collect();
    let target = |path, text, link| paths.resolve(path, &Address::of(text, &link)?).map(str::to_owned);
    tree.iter()
        .map(|(path, text)| (&**path, links(text).into_iter().map(|link| target(path, text, link)).collect()))
        .collect()
}

/// Moves a file, and checks that no link has changed its target. `first` has each file's first text.
fn moved(tree: &Tree, first: &mut Tree, from: &str, to: &str) -> Tree {
    let relocation = Relocation::new(tree.keys().collect(), HashMap::from([(from.into(), to.into())]));
    let repair = |(path, text): (&String, &String)| {
        let repaired = relocation.repair(path, text, &links(text), &[&first[path]]).unwrap();
        (relocation.new_path(path).to_owned(), repaired.map_or(text.clone(), |it| it.text))
    };
    let new: Tree = tree.iter().map(repair).collect();
    let after = targets(&new);
    for (path, before) in targets(tree) {
        let after = &after[relocation.new_path(path)];
        assert_eq!(before.len(), after.len(), "{path} after {from} → {to}");
        for (before, after) in before.iter().zip(after).filter(|it| it.0.is_some()) {
            assert_eq!(
                before.as_deref().map(|it| relocation.new_path(it)),
                after.as_deref(),
                "{path} after {from} → {to}"
            );
        }
    }
    let text = first.remove(from).unwrap();
    first.insert(to.into(), text);
    new
}

fn check_moves(original: &Tree, seed: u64, count: usize) {
    let (mut random, mut tree, mut first, mut done) =
        (fastrand::Rng::with_seed(seed), original.clone(), original.clone(), vec![]);
    while done.len() < count {
        let mut any =
            || random.choice(tree.keys().filter(|it| it.ends_with(".md")).collect::<Vec<_>>()).unwrap().clone();
        let (from, beside, namesake) = (any(), any(), any());
        let beside = &beside[..beside.rfind('/').map_or(0, |at| at + 1)];
        let directory = random.choice([beside, beside, "", "new (2)/größer/"]).unwrap();
        let name =
            random.choice([&*from, &from, &namesake, "it's 100% & more.md"]).unwrap().rsplit('/').next().unwrap();
        let to = format!("{directory}{name}");
        if !tree.contains_key(&to) {
            tree = moved(&tree, &mut first, &from, &to);
            done.push((from, to));
        }
    }
    for (from, to) in done.iter().rev() {
        tree = moved(&tree, &mut first, to, from);
    }
    // A wiki link may keep a directory that it had to gain, and the case of the name. So may its definition's label.
    let with_plain_wiki_links = |text: &str| {
        let mut text = text.to_owned();
        for link in links(&text).iter().rev() {
            let label = text[link.range.start..link.address.start].find("]:");
            let address = match label {
                _ if link.form == LinkForm::Wiki => link.address.clone(),
                Some(end) => link.range.start + 1..link.range.start + end,
                None => continue,
            };
            let name = text[address.clone()].rsplit('/').next().unwrap().to_lowercase();
            text.replace_range(address, &name);
        }
        text
    };
    for (path, text) in original {
        let (now, then) = (with_plain_wiki_links(&tree[path]), with_plain_wiki_links(text));
        assert!(now == then, "{path} with seed {seed}: {:?}", now.lines().zip(then.lines()).find(|(a, b)| a != b));
    }
}

#[test]
fn no_move_changes_where_a_link_leads_and_moving_back_gives_the_bytes_back() {
    let tree = [
        ("index.md", "[[plan]] [[a/todo#Now|now]] [[b/todo]] [x](a/plan.md#dates) [y](<b/the crew.md>) ![[map.png]]\n"),
        (
            "a/plan.md",
            "[up](../index.md) [[todo]] [t](./todo.md) ![](../pictures/map.png) ![](gone.gif)\n\n[p]: ../a/todo.md 'T'\n",
        ),
        ("a/todo.md", "[[The Crew]] [c](../b/the%20crew.md) <a href=\"/index.md\">i</a> [self](todo.md#now)\r\n"),
        ("b/todo.md", "[[todo]] [[../a/plan]] [p](../a/plan) [[index.md]]\n"),
        ("b/the crew.md", "| a |\n|-|\n| [[plan\\|it]] [t](todo.md) |\n"),
        ("pictures/map.png", ""),
    ];
    let tree = tree.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    (0..60).for_each(|seed| check_moves(&tree, seed, 8));
}

#[test]
fn the_same_holds_for_a_real_tree_of_notes() {
    let Some(root) = std::env::var_os("DOCS_TREE") else {
        return eprintln!("skipped: DOCS_TREE names no tree of notes");
    };
    let mut tree = Tree::new();
    read_tree(root.as_ref(), root.as_ref(), &mut tree);
    assert!(targets(&tree).values().flatten().flatten().count() > 0);
    check_moves(&tree, 1, 15);
}
