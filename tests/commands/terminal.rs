//! The command in a real pseudo-terminal: colour and the progress bar.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, Winsize};

use crate::sandbox::*;

/// Only so that a broken command fails its test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Terminal {
    pub(crate) child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    /// Standard input is the terminal too, unless `input` is given.
    pub(crate) fn start(mut command: Command, input: Option<Stdio>) -> Terminal {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = pty::ptsname(&ours, Vec::new()).unwrap();
        let theirs = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        // Raw from the start, so that a key means the same whenever it arrives.
        let mut modes = termios::tcgetattr(&theirs).unwrap();
        modes.make_raw();
        termios::tcsetattr(&theirs, OptionalActions::Now, &modes).unwrap();
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&theirs, size).unwrap();

        let end = || Stdio::from(theirs.try_clone().unwrap());
        command.stdin(input.unwrap_or_else(end)).stdout(end()).stderr(end());
        let (keyboard, (sender, output)) = (File::from(ours), mpsc::channel());
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Terminal { child: command.spawn().unwrap(), keyboard, output, unread: Vec::new() }
    }

    pub(crate) fn press(&mut self, key: char) {
        write!(self.keyboard, "{key}").unwrap();
    }

    /// What is shown from the last call on, up to and with `phrase`.
    #[track_caller]
    pub(crate) fn until(&mut self, phrase: &str) -> String {
        loop {
            if let Some(shown) = self.take_through(phrase) {
                return shown;
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(more) => self.unread.extend(more),
                Err(_) => panic!("no {phrase:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    fn take_through(&mut self, phrase: &str) -> Option<String> {
        self.unread.extend(self.output.try_iter().flatten());
        let at = self.unread.windows(phrase.len()).position(|own| own == phrase.as_bytes())?;
        Some(String::from_utf8(self.unread.drain(..at + phrase.len()).collect()).unwrap())
    }

    /// The exit status, and the rest of what was shown.
    pub(crate) fn finish(mut self) -> (Option<i32>, String) {
        while let Ok(more) = self.output.recv_timeout(PATIENCE) {
            self.unread.extend(more);
        }
        (self.child.wait().unwrap().code(), String::from_utf8_lossy(&self.unread).into_owned())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn colour_needs_a_terminal_and_follows_no_color() {
    let sandbox = Sandbox::new();
    // A progress bar moves the cursor, but only a colour's code ends in `m`.
    let is_coloured = |screen: &str| {
        let mut codes = screen.split("\x1b[").skip(1);
        codes.any(|code| code.chars().find(char::is_ascii_alphabetic) == Some('m'))
    };
    for line in ["demo", "inspect missing", "--help"] {
        let on_terminal = |no_color| {
            let mut command = sandbox.command(line);
            command.env("NO_COLOR", no_color);
            Terminal::start(command, None).finish().1
        };
        assert!(is_coloured(&on_terminal("")), "{line}");
        assert!(!is_coloured(&on_terminal("1")), "{line}");
        let piped = sandbox.run(line);
        assert!(!(piped.stdout + &piped.stderr).contains('\x1b'), "{line}");
    }
}

#[test]
fn long_work_shows_progress() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(sandbox.command("inspect ham=/dev/stdin"), Some(Stdio::piped()));
    let mut input = terminal.child.stdin.take().unwrap();
    let block = format!("{}\n", "lunch at noon ".repeat(1000)).repeat(20);
    // The mail keeps coming until the work has become long.
    let shown = (0..1000).any(|_| {
        input.write_all(block.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(20));
        terminal.take_through("reading").is_some()
    });
    drop(input);
    assert!(shown);
    assert_eq!(terminal.finish().0, Some(0));
}

#[test]
fn classify_does_not_wait_for_a_keyboard() {
    let sandbox = Sandbox::trained();
    let (status, screen) =
        Terminal::start(sandbox.command("classify --model model"), None).finish();
    assert!(status == Some(2) && screen.contains("--text"), "{screen}");
}
