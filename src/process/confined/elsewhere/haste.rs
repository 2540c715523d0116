//! Unix systems other than Linux have no seccomp, so sleeps take their time.

#[derive(Clone, Copy)]
pub struct Haste;

impl Haste {
    pub fn new() -> Haste {
        Haste
    }

    pub fn impose(self) {}
}
