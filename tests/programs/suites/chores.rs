// Threads, child processes, files, signals and panics, under Rust's own test runner.
use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{env, fs, panic, thread};

#[test]
fn threads_share_a_channel() {
    let (sender, receiver) = mpsc::sync_channel(4);
    for key in 0..8u64 {
        let sender = sender.clone();
        thread::spawn(move || (0..2000u64).for_each(|value| sender.send((key, value)).unwrap()));
    }
    drop(sender);
    let mut sums = BTreeMap::new();
    for (key, value) in receiver {
        *sums.entry(key).or_insert(0) += value;
    }
    assert_eq!(sums.values().sum::<u64>(), 8 * 1999 * 1000);
}

static COUNT: AtomicUsize = AtomicUsize::new(0);

struct Guard<'a>(&'a AtomicUsize);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

fn descend(depth: u64, drops: &AtomicUsize) -> u64 {
    let _guard = Guard(drops);
    assert!(depth > 0);
    descend(depth - 1, drops) + 1
}

#[test]
fn a_panic_drops_every_guard() {
    let drops = AtomicUsize::new(0);
    assert!(panic::catch_unwind(|| descend(100, &drops)).is_err());
    assert_eq!(drops.into_inner(), 101);
}

#[test]
#[ignore]
fn overflows() {
    descend(u64::MAX, &COUNT);
}

#[test]
fn an_overflow_is_reported() {
    let program = env::current_exe().unwrap();
    let child = Command::new(program).args(&["--ignored", "overflows"]).output().unwrap();
    assert_eq!(child.status.signal(), Some(6));
    assert!(String::from_utf8_lossy(&child.stderr).contains("overflowed its stack"));
}

#[test]
fn a_child_reads_a_file() {
    let text = "line\n".repeat(100_000);
    fs::write("text", &text).unwrap();
    assert_eq!(Command::new("cat").arg("text").output().unwrap().stdout, text.as_bytes());
}

extern "C" {
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn raise(number: i32) -> i32;
}

extern "C" fn count(_: i32) {
    COUNT.fetch_add(1, Ordering::SeqCst);
}

#[test]
fn signals_arrive() {
    unsafe {
        signal(10, count);
        (0..100).for_each(|_| assert_eq!(raise(10), 0));
    }
    assert_eq!(COUNT.load(Ordering::SeqCst), 100);
}
