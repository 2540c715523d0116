//! Starting a launch: its session, environment, kernel limits and sandbox.

#![allow(unsafe_code, reason = "code that runs between fork and exec has no safe interface")]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, ioctl_tiocsctty, setrlimit, setsid};

use super::haste::Haste;
use super::pty::Pty;
use super::sandbox::Sandbox;
use super::{Launch, Limits, MIB, Scratch, environment, scratch};
use crate::process::Tree;

/// What the kernel grants each process between two looks at its memory. It counts what is only
/// reserved, and a JVM reserves far more than it touches.
const MAX_RESERVED_BYTES: u64 = 4096 * MIB;

/// The kernel's own limit on each process, for systems where CPU time cannot be watched.
const MAX_CPU_SECONDS: u64 = 300;

pub fn start(launch: &Launch, scratch: &Scratch, pty: &Pty) -> io::Result<Tree> {
    let folder = scratch.path().join(&launch.folder);
    let mut command = Command::new(folder.join(&launch.program));
    command.args(&launch.args).current_dir(folder);
    command.env_clear().envs(environment::variables(&launch.tools, scratch.path()));
    let end = pty.programs_end()?;
    command.stdin(end.try_clone()?).stdout(end.try_clone()?).stderr(end);

    let (sandbox, limits) = (Sandbox::new(launch, scratch.path(), pty.path())?, launch.limits);
    let haste = (!limits.may_sleep).then(Haste::new);
    let confine = move || {
        setsid()?;
        ioctl_tiocsctty(rustix::stdio::stdin())?;
        impose(limits)?;
        haste.into_iter().for_each(Haste::impose);
        sandbox.enter()
    };
    let _forking = scratch::leave_to_fork();
    let tree = Tree::spawn_with(command, |command| {
        // SAFETY: `confine` makes only async-signal-safe calls, and allocates nothing.
        unsafe { command.pre_exec(confine) };
    });
    tree.map_err(|error| explained(error, launch))
}

fn explained(error: io::Error, launch: &Launch) -> io::Error {
    let is_denied = error.kind() == io::ErrorKind::PermissionDenied;
    let hint = if is_denied && launch.program.is_relative() {
        "; it must be a program, and TMPDIR a folder where programs may run"
    } else {
        ""
    };
    io::Error::new(
        error.kind(),
        format!("cannot start {}: {error}{hint}", launch.program.display()),
    )
}

fn impose(limits: Limits) -> io::Result<()> {
    let lower = |resource, wanted: u64| {
        let most = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: most, maximum: most })
    };
    lower(Resource::Core, 0)?;
    lower(Resource::Cpu, MAX_CPU_SECONDS)?;
    lower(Resource::Fsize, limits.file_bytes)?;
    // macOS refuses a limit below what the process has reserved already.
    let _ = lower(Resource::Data, MAX_RESERVED_BYTES);
    Ok(())
}
