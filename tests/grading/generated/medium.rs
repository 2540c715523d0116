//! How a run reaches the teacher.

use super::dice::Dice;

/// A step of a run.
#[derive(Debug)]
pub enum Step {
    Said(String),
    Drew(String),
    /// A prompt, and what was typed at it.
    Asked(String, String),
}

const PAGE_BREAK: &str = "\nCS 101 – Introduction to Programming\n2024-03-30 Page 2 of 3\n";
const SHELLS: [(&str, &str); 3] = [
    ("student@lab:~/hw8$ python3 game.py\n", "student@lab:~/hw8$ "),
    ("PS C:\\Users\\student> python .\\game.py\n", "PS C:\\Users\\student> "),
    ("/usr/bin/python3 /home/student/game.py\n", "\nProcess finished with exit code 0\n"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    Terminal,
    /// Nothing typed shows.
    Piped,
    /// With colour, and a clear before each board.
    Recorded,
    DoubleSpaced,
    /// With a page break in one board, and no spaces at the ends of lines.
    Paged,
    InAShell,
}

impl Medium {
    pub const ALL: [Medium; 6] = [
        Medium::Terminal,
        Medium::Piped,
        Medium::Recorded,
        Medium::DoubleSpaced,
        Medium::Paged,
        Medium::InAShell,
    ];

    /// The text of a run, which lacks the shell's last prompt too if its end `is_cut_off`.
    pub fn text(self, steps: &[Step], is_cut_off: bool, dice: &mut Dice) -> String {
        let mut parts: Vec<String> = steps.iter().map(|step| self.shown(step)).collect();
        if self == Medium::Paged {
            let boards = (0..steps.len()).filter(|&at| matches!(steps[at], Step::Drew(_)));
            let at = dice.pick(&boards.collect::<Vec<_>>());
            parts[at] = parts[at].replacen('\n', PAGE_BREAK, 1);
        }
        let text = parts.concat();
        match self {
            Medium::Terminal | Medium::Piped => text,
            Medium::Recorded => text.replace('\n', "\r\n"),
            Medium::DoubleSpaced => text.replace('\n', "\n\n"),
            Medium::Paged => text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
            Medium::InAShell => {
                let (before, after) = dice.pick(&SHELLS);
                [before, &text, if is_cut_off { "" } else { after }].concat()
            }
        }
    }

    fn shown(self, step: &Step) -> String {
        match (step, self) {
            (Step::Asked(prompt, _), Medium::Piped) => prompt.clone(),
            (Step::Asked(prompt, answer), _) => format!("{prompt}{answer}\n"),
            (Step::Drew(board), Medium::Recorded) => {
                let coloured = |c: char| match c {
                    'x' | 'X' | 'o' | 'O' => format!("\x1b[1;31m{c}\x1b[0m"),
                    _ => c.to_string(),
                };
                format!("\x1b[H\x1b[2J{}\n", board.chars().map(coloured).collect::<String>())
            }
            (Step::Said(text) | Step::Drew(text), _) => format!("{text}\n"),
        }
    }
}
