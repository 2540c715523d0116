//! Answers and commands, for the class and for one student.

use std::fs;

use crate::common::{fixture, lacks};
use crate::{GAME, folder, test, text};

fn locked_game() -> String {
    let lock = "while '--unlocked' not in sys.argv and input('Password: ') != 'swordfish': pass";
    format!("import sys\n{GAME}\n{lock}\nplay()\n")
}

#[test]
fn a_question_that_cannot_be_answered_goes_to_review_with_the_flag_that_would() {
    if lacks(&["python3"]) {
        return;
    }
    let program = folder(&[("game.py", &locked_game())]);
    let stuck = test(&[text(program.path())]).object("submission");
    assert_eq!(stuck["verdict"], "review");
    assert!(stuck["score"].is_null());
    assert!(stuck["notes"][0].as_str().unwrap().contains("--answer 'Password:=TEXT'"), "{stuck}");

    let refused = test(&[text(program.path()), "--answer", "Password:=trout"]).object("submission");
    assert!(refused["notes"][0].as_str().unwrap().contains("the answer \"trout\""), "{refused}");

    let answered = test(&[text(program.path()), "--answer", "Password:=swordfish"]);
    assert_eq!(answered.object("submission")["verdict"], "pass");
}

#[test]
fn the_frozen_overrides_reach_their_students_and_no_others() {
    if lacks(&["python3"]) {
        return;
    }
    let game = locked_game();
    let class =
        folder(&[("locked/game.py", &game), ("scripted/game.py", &game), ("third/game.py", &game)]);
    let ran =
        test(&["--class", text(class.path()), "--overrides", text(&fixture("v1/overrides.toml"))]);
    let verdicts: Vec<_> =
        ran.objects("submission").iter().map(|one| one["verdict"].clone()).collect();
    assert_eq!(verdicts, ["pass", "pass", "review"]);
    assert_eq!(ran.stderr, "");
}

#[test]
fn mistakes_in_overrides_are_named() {
    let files = folder(&[
        ("typo.toml", "version = 1\n[students.sound]\nanswer = []\n"),
        ("stranger.toml", "version = 1\n[students.absent]\nentry = 'a.py'\n"),
        ("notes.txt", "no program"),
    ]);
    let with = |name| {
        test(&[
            text(&files.path().join("notes.txt")),
            "--overrides",
            text(&files.path().join(name)),
        ])
    };
    let typo = with("typo.toml");
    assert_eq!(typo.code, 2);
    assert!(
        typo.stderr.contains("typo.toml:3") && typo.stderr.contains("answer"),
        "{}",
        typo.stderr
    );
    assert!(with("stranger.toml").stderr.contains("\"absent\", but no submission"));
}

#[test]
fn what_a_flag_names_is_no_student_and_is_not_written_over() {
    let names = ["helper.py", "overrides.toml", "own.toml"];
    let class = folder(&names.map(|name| (name, "version = 1\n")));
    fs::write(class.path().join("ann.txt"), "no program").unwrap();
    fs::create_dir(class.path().join("runs")).unwrap();
    let flags = ["--with", "--overrides", "--assignment", "--transcripts"];
    let paths = names.iter().chain(&["runs"]).map(|name| class.path().join(name));
    let named: Vec<_> =
        flags.iter().zip(paths).map(|(flag, path)| format!("{flag}={}", text(&path))).collect();
    let mut args = vec!["--class", text(class.path())];
    args.extend(named.iter().map(String::as_str));
    assert_eq!(test(&args).object("submission")["name"], "ann");

    for file in names.map(|name| class.path().join(name)) {
        let ran = test(&[&args[..], &["--output", text(&file)]].concat());
        assert!(ran.code == 2 && ran.stderr.contains("is an input"), "{}", ran.stderr);
        assert_eq!(fs::read_to_string(file).unwrap(), "version = 1\n");
    }
}

#[test]
fn nothing_is_written_into_or_over_a_students_work() {
    let class = folder(&[("bo.py", "print('bo')")]);
    let (ann, bo) = (class.path().join("ann"), class.path().join("bo.py"));
    fs::create_dir(&ann).unwrap();
    let nested = ann.join("a8.py");
    fs::write(&nested, "print('ann')").unwrap();
    let whole = text(class.path());
    for (args, telling) in [
        (&["--class", whole, "--output", text(&bo)][..], "may be a student's work"),
        (&["--class", whole, "--output", text(&nested)], "may be a student's work"),
        (&[text(&ann), "--output", text(&nested)], "may be a student's work"),
        (&["--class", whole, "--transcripts", whole], "is being marked"),
        (&[text(&ann), "--transcripts", whole], "is being marked"),
    ] {
        let ran = test(args);
        assert!(ran.code == 2 && ran.stderr.contains(telling), "{args:?}: {}", ran.stderr);
    }
    assert_eq!(fs::read_to_string(bo).unwrap(), "print('bo')");
    assert_eq!(fs::read_to_string(nested).unwrap(), "print('ann')");
    assert_eq!(fs::read_dir(ann).unwrap().count(), 1);
}
