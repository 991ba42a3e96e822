//! Times whole processes in pairs, and prints their ratios.
//!
//! `cargo bench` uses a generated project, and `cargo bench -- FOLDER` a copy of that folder's `.github`.
//! `copilot` and `agnix` are compared when they are on PATH.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;

const JUMPSEAT: &str = env!("CARGO_BIN_EXE_jumpseat");
const ROUNDS: usize = 300;
const SLOW_ROUNDS: usize = 9;
const EXTENSIONS: [&str; 10] = [
    "ts", "py", "rs", "go", "java", "cs", "rb", "sql", "md", "yml",
];
const TRIVIAL_HOOK: &str = "true";

#[derive(Clone)]
struct Job {
    words: Vec<String>,
    folder: PathBuf,
    stdin: Option<PathBuf>,
}

struct Bench {
    scratch: PathBuf,
}

fn job(folder: &Path, words: &[&str]) -> Job {
    Job {
        words: words.iter().map(|word| (*word).to_owned()).collect(),
        folder: folder.to_owned(),
        stdin: None,
    }
}

fn write(file: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(file.parent().context("a file has a folder")?)?;
    Ok(fs::write(file, content)?)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Bench {
    fn command(&self, job: &Job) -> Result<Command> {
        let mut command = Command::new(&job.words[0]);
        command
            .args(&job.words[1..])
            .current_dir(&job.folder)
            .env_clear()
            .env("HOME", self.scratch.join("home"));
        command
            .env("PATH", "/usr/bin:/bin")
            .env("COPILOT_OFFLINE", "true")
            .env("COPILOT_AUTO_UPDATE", "false");
        command.stdin(
            job.stdin
                .as_ref()
                .map(File::open)
                .transpose()?
                .map_or_else(Stdio::null, Stdio::from),
        );
        Ok(command)
    }

    /// From spawn to exit, with the output read through a pipe, as the plugin reads it.
    fn milliseconds(&self, job: &Job) -> Result<f64> {
        let mut command = self.command(job)?;
        let started = Instant::now();
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        std::io::copy(
            &mut child.stdout.take().context("stdout is piped")?,
            &mut std::io::sink(),
        )?;
        let status = child.wait()?;
        ensure!(
            matches!(status.code(), Some(0 | 1)),
            "{:?} ended with {status}",
            job.words
        );
        Ok(started.elapsed().as_secs_f64() * 1000.0)
    }

    /// Each round runs `subject` and then all of `baseline`, so that a drift in load touches both alike.
    fn compare(&self, title: &str, rounds: usize, subject: &Job, baseline: &[&Job]) -> Result<()> {
        let round = |_| {
            Ok((
                self.milliseconds(subject)?,
                baseline
                    .iter()
                    .map(|job| self.milliseconds(job))
                    .sum::<Result<f64>>()?,
            ))
        };
        let pairs = (0..=rounds)
            .map(round)
            .collect::<Result<Vec<(f64, f64)>>>()?;
        let of = |pick: fn(&(f64, f64)) -> f64| median(pairs[1..].iter().map(pick).collect());
        println!(
            "{title:<66} {:>7.2}x {:>9.2} ms {:>8.2} ms",
            of(|(a, b)| a / b),
            of(|(a, _)| *a),
            of(|(_, b)| *b)
        );
        Ok(())
    }

    fn peak_memory(&self, title: &str, subject: &Job) -> Result<()> {
        let Ok(time) = which::which("time") else {
            return Ok(());
        };
        let words = [time.display().to_string(), "-f".to_owned(), "%M".to_owned()]
            .into_iter()
            .chain(subject.words.clone())
            .collect();
        let printed = self
            .command(&Job {
                words,
                ..subject.clone()
            })?
            .output()?
            .stderr;
        if let Ok(kilobytes) = String::from_utf8_lossy(&printed).trim().parse::<f64>() {
            println!("{title:<66} {:>7.1} MB", kilobytes / 1000.0);
        }
        Ok(())
    }

    fn project(&self, name: &str) -> Result<PathBuf> {
        let project = self.scratch.join(name);
        fs::create_dir_all(project.join(".git"))?;
        let hooks =
            json!({"version": 1, "hooks": {"postToolUseFailure": [{"bash": TRIVIAL_HOOK}]}});
        write(
            &project.join(".github/hooks/trivial.json"),
            hooks.to_string(),
        )?;
        Ok(project)
    }

    fn generated(&self, name: &str, files: usize, lines: usize) -> Result<PathBuf> {
        let project = self.project(name)?;
        for index in 0..files {
            let extension = EXTENSIONS[index % EXTENSIONS.len()];
            let apply_to = match index % 5 {
                0 => format!("**/*.{{{extension},x{index}}}"),
                1 => format!("pkg{index}/**/*.{extension}, **/Makefile"),
                2 if index % 10 == 2 => "**".to_owned(),
                _ => format!("**/*.{extension}"),
            };
            let body = "- Keep each function short, and name it for what it does.\n".repeat(lines);
            write(
                &project.join(format!(".github/instructions/r{index}.instructions.md")),
                format!("---\ndescription: Rule {index}\napplyTo: '{apply_to}'\n---\n{body}"),
            )?;
        }
        Ok(project)
    }

    /// All of `source`'s `.github`, with its instructions `copies` times.
    fn copied(&self, name: &str, source: &Path, copies: usize) -> Result<PathBuf> {
        let project = self.project(name)?;
        let copy = |from: &str, to: &str| {
            Command::new("cp")
                .arg("-R")
                .arg(source.join(from))
                .arg(project.join(to))
                .status()
        };
        ensure!(
            copy(".github/.", ".github")?.success(),
            "{} has no .github",
            source.display()
        );
        (1..copies).try_for_each(|number| {
            copy(
                ".github/instructions",
                &format!(".github/instructions/copy{number}"),
            )
            .map(drop)
        })?;
        Ok(project)
    }

    fn transcript(&self, project: &Path, calls: usize) -> Result<Job> {
        let step = |id: usize| json!({"id": id, "tool": "read", "args": {"path": format!("src/m{}/f{id}.{}", id % 7, EXTENSIONS[id % EXTENSIONS.len()])}});
        let stdin = self.scratch.join(format!("steps-{calls}.json"));
        write(
            &stdin,
            json!({"steps": (0..calls).map(step).collect::<Vec<_>>()}).to_string(),
        )?;
        Ok(Job {
            stdin: Some(stdin),
            ..job(project, &[JUMPSEAT, "instructions-for"])
        })
    }

    fn empty_program(&self) -> Result<Job> {
        let (source, program) = (self.scratch.join("empty.rs"), self.scratch.join("empty"));
        write(&source, "fn main() {}")?;
        ensure!(
            Command::new("rustc")
                .args(["-O", "-Cstrip=symbols", "-o"])
                .args([&program, &source])
                .status()?
                .success(),
            "rustc failed"
        );
        Ok(job(&self.scratch, &[&program.to_string_lossy()]))
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let bench = Bench {
        scratch: scratch.path().canonicalize()?,
    };
    fs::create_dir(bench.scratch.join("home"))?;
    let small = bench.generated("small", 10, 30)?;
    let [large, tenfold] = match std::env::args().skip(1).find(|arg| !arg.starts_with('-')) {
        Some(folder) => [
            bench.copied("large", Path::new(&folder), 1)?,
            bench.copied("tenfold", Path::new(&folder), 10)?,
        ],
        None => [
            bench.generated("large", 200, 150)?,
            bench.generated("tenfold", 2000, 150)?,
        ],
    };
    let empty = bench.empty_program()?;
    let lookup = |project: &Path| job(project, &[JUMPSEAT, "instructions-for", "src/api/user.ts"]);
    let hook = |project: &Path| {
        job(
            project,
            &[
                JUMPSEAT,
                "hook",
                "run",
                "postToolUseFailure",
                "--tool",
                "bash",
            ],
        )
    };
    let hook_alone = job(
        &small,
        &[
            &which::which("bash")?.to_string_lossy(),
            "--norc",
            "--noprofile",
            "-c",
            TRIVIAL_HOOK,
        ],
    );
    let (long, short) = (
        bench.transcript(&large, 2000)?,
        bench.transcript(&large, 200)?,
    );

    println!("{:<66} {:>8} {:>12} {:>11}", "A / B", "ratio", "A", "B");
    bench.compare(
        "instructions-for, 10 files / empty program",
        ROUNDS,
        &lookup(&small),
        &[&empty],
    )?;
    bench.compare(
        "instructions-for, large project / empty program",
        ROUNDS,
        &lookup(&large),
        &[&empty],
    )?;
    bench.compare(
        "instructions-for, ten times the large project / once",
        ROUNDS / 5,
        &lookup(&tenfold),
        &[&lookup(&large)],
    )?;
    bench.compare(
        "instructions-for, 2,000 tool calls / 200",
        ROUNDS / 5,
        &long,
        &[&short],
    )?;
    bench.compare(
        "hook run, 10 files / the hook alone + 2 empty programs",
        ROUNDS,
        &hook(&small),
        &[&hook_alone, &empty, &empty],
    )?;
    bench.compare(
        "hook run, large project / the hook alone + 2 empty programs",
        ROUNDS,
        &hook(&large),
        &[&hook_alone, &empty, &empty],
    )?;
    for (peer, args, ours) in [
        ("copilot", &["instruction", "list"][..], lookup(&large)),
        ("agnix", &["."], job(&large, &[JUMPSEAT, "check"])),
    ] {
        if let Ok(program) = which::which(peer) {
            let title = format!(
                "{peer} {} / {}, large project",
                args.join(" "),
                ours.words[1]
            );
            bench.compare(
                &title,
                SLOW_ROUNDS,
                &job(&large, &[&[&*program.to_string_lossy()], args].concat()),
                &[&ours],
            )?;
        }
    }
    bench.peak_memory(
        "peak memory, ten times the large project",
        &lookup(&tenfold),
    )?;
    bench.peak_memory("peak memory, 2,000 tool calls", &long)
}
