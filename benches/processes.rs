//! Times whole processes in pairs, and prints their ratios.
//!
//! `cargo bench` uses a generated project, and `cargo bench -- FOLDER` a copy of that folder's
//! `.github`. `copilot` and `agnix` are compared when they are on PATH.

#![allow(clippy::disallowed_methods)]

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;

const JUMPSEAT: &str = env!("CARGO_BIN_EXE_jumpseat");
const ROUNDS: usize = 300;
const TENFOLD_ROUNDS: usize = 60;
const PEER_ROUNDS: usize = 9;
const EXTENSIONS: [&str; 10] = [
    "ts", "py", "rs", "go", "java", "cs", "rb", "sql", "md", "yml",
];
const TRIVIAL_HOOK: &str = "true";

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let bench = Bench::new(scratch.path())?;
    let small = bench.with_instructions("small", 10, 30)?;
    let corpus = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let (large, tenfold) = match corpus {
        Some(folder) => (
            bench.copy_of("large", Path::new(&folder), 1)?,
            bench.copy_of("tenfold", Path::new(&folder), 10)?,
        ),
        None => (
            bench.with_instructions("large", 200, 150)?,
            bench.with_instructions("tenfold", 2000, 150)?,
        ),
    };
    let empty = bench.empty_program()?;
    let long_transcript = bench.transcript(&large, 2000)?;
    let short_transcript = bench.transcript(&large, 200)?;

    println!("{:<66} {:>8} {:>12} {:>11}", "A / B", "ratio", "A", "B");
    for (size, project) in [("10 files", &small), ("large project", &large)] {
        let title = format!("instructions-for, {size} / empty program");
        bench.compare(&title, ROUNDS, &lookup(project), &[&empty])?;
    }
    let title = "instructions-for, ten times the large project / once";
    bench.compare(title, TENFOLD_ROUNDS, &lookup(&tenfold), &[&lookup(&large)])?;
    let title = "instructions-for, 2,000 tool calls / 200";
    bench.compare(
        title,
        TENFOLD_ROUNDS,
        &long_transcript,
        &[&short_transcript],
    )?;

    compare_hook_runs(&bench, "10 files", &small, &empty)?;
    compare_hook_runs(&bench, "large project", &large, &empty)?;
    compare_agent_counts(&bench)?;
    compare_peers(&bench, &large)?;

    bench.peak_memory("ten times the large project", &lookup(&tenfold))?;
    bench.peak_memory("2,000 tool calls", &long_transcript)
}

fn lookup(project: &Path) -> Job {
    Job::new(project, JUMPSEAT, &["instructions-for", "src/api/user.ts"])
}

fn compare_hook_runs(bench: &Bench, size: &str, project: &Path, empty: &Job) -> Result<()> {
    let args = ["hook", "run", "postToolUseFailure", "--tool", "bash"];
    let hook_run = Job::new(project, JUMPSEAT, &args);
    let args = ["--norc", "--noprofile", "-c", TRIVIAL_HOOK];
    let hook_alone = Job::new(project, which::which("bash")?, &args);
    let title = format!("hook run, {size} / the hook alone + 2 empty programs");
    bench.compare(&title, ROUNDS, &hook_run, &[&hook_alone, empty, empty])
}

/// Work that grows in line with the number of agents gives a ratio of at most 10.
fn compare_agent_counts(bench: &Bench) -> Result<()> {
    let many = bench.with_agents("many-agents", 2000)?;
    let few = bench.with_agents("few-agents", 200)?;
    let request = bench.scratch.join("start.json");
    let start = json!({"protocol": 1, "revision": 1, "host": "opencode-2", "input": {}});
    write(&request, &start.to_string())?;
    for (args, stdin) in [
        (&["opencode", "start"][..], Some(request)),
        (&["check"], None),
    ] {
        let title = format!("{}, 2,000 agents that list agents / 200", args.join(" "));
        let [subject, baseline] = [&many, &few].map(|project| Job {
            stdin: stdin.clone(),
            ..Job::new(project, JUMPSEAT, args)
        });
        bench.compare(&title, TENFOLD_ROUNDS, &subject, &[&baseline])?;
    }
    Ok(())
}

fn compare_peers(bench: &Bench, project: &Path) -> Result<()> {
    if let Ok(program) = which::which("copilot") {
        let copilot = Job::new(project, program, &["instruction", "list"]);
        let title = "copilot instruction list / instructions-for, large project";
        bench.compare(title, PEER_ROUNDS, &copilot, &[&lookup(project)])?;
    }
    if let Ok(program) = which::which("agnix") {
        let agnix = Job::new(project, program, &["."]);
        let check = Job::new(project, JUMPSEAT, &["check"]);
        let title = "agnix . / check, large project";
        bench.compare(title, PEER_ROUNDS, &agnix, &[&check])?;
    }
    Ok(())
}

/// One process to time.
struct Job {
    folder: PathBuf,
    program: PathBuf,
    args: Vec<String>,
    stdin: Option<PathBuf>,
}

impl Job {
    fn new(folder: &Path, program: impl Into<PathBuf>, args: &[&str]) -> Self {
        Self {
            folder: folder.to_owned(),
            program: program.into(),
            args: args.iter().map(ToString::to_string).collect(),
            stdin: None,
        }
    }
}

struct Bench {
    scratch: PathBuf,
}

/// Measuring.
impl Bench {
    fn new(scratch: &Path) -> Result<Self> {
        let scratch = scratch.canonicalize()?;
        fs::create_dir(scratch.join("home"))?;
        Ok(Self { scratch })
    }

    fn command(&self, job: &Job) -> Result<Command> {
        let stdin = match &job.stdin {
            Some(file) => Stdio::from(File::open(file)?),
            None => Stdio::null(),
        };
        let mut command = Command::new(&job.program);
        command
            .args(&job.args)
            .current_dir(&job.folder)
            .env_clear()
            .env("HOME", self.scratch.join("home"))
            .env("PATH", "/usr/bin:/bin")
            .env("COPILOT_OFFLINE", "true")
            .env("COPILOT_AUTO_UPDATE", "false")
            .stdin(stdin);
        Ok(command)
    }

    /// From spawn to exit, with the output read through a pipe, as the plugin reads it.
    fn milliseconds(&self, job: &Job) -> Result<f64> {
        let mut command = self.command(job)?;
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let started = Instant::now();
        let mut child = command.spawn()?;
        let mut stdout = child.stdout.take().context("stdout is piped")?;
        io::copy(&mut stdout, &mut io::sink())?;
        let status = child.wait()?;
        let elapsed = started.elapsed();
        ensure!(
            matches!(status.code(), Some(0 | 1)),
            "{command:?} ended with {status}"
        );
        Ok(elapsed.as_secs_f64() * 1000.0)
    }

    /// Each round runs `subject` and then all of `baseline`, so that a drift in load touches both
    /// alike.
    fn compare(&self, title: &str, rounds: usize, subject: &Job, baseline: &[&Job]) -> Result<()> {
        let mut ratios = Vec::new();
        let mut subject_times = Vec::new();
        let mut baseline_times = Vec::new();
        for round in 0..=rounds {
            let subject_time = self.milliseconds(subject)?;
            let mut baseline_time = 0.0;
            for job in baseline {
                baseline_time += self.milliseconds(job)?;
            }
            // The first round only warms the file cache.
            if round > 0 {
                ratios.push(subject_time / baseline_time);
                subject_times.push(subject_time);
                baseline_times.push(baseline_time);
            }
        }
        println!(
            "{title:<66} {:>7.2}x {:>9.2} ms {:>8.2} ms",
            median(ratios),
            median(subject_times),
            median(baseline_times)
        );
        Ok(())
    }

    /// Prints nothing without GNU `time`.
    fn peak_memory(&self, title: &str, subject: &Job) -> Result<()> {
        let Ok(time) = which::which("time") else {
            return Ok(());
        };
        let program = subject.program.to_string_lossy();
        let mut timed = Job::new(&subject.folder, time, &["-f", "%M", &program]);
        timed.args.extend_from_slice(&subject.args);
        timed.stdin.clone_from(&subject.stdin);
        let stderr = self.command(&timed)?.output()?.stderr;
        if let Ok(kilobytes) = String::from_utf8_lossy(&stderr).trim().parse::<f64>() {
            println!("peak memory, {title:<53} {:>7.1} MB", kilobytes / 1000.0);
        }
        Ok(())
    }
}

/// Making what is measured.
impl Bench {
    fn project(&self, name: &str) -> Result<PathBuf> {
        let project = self.scratch.join(name);
        fs::create_dir_all(project.join(".git"))?;
        let hooks =
            json!({"version": 1, "hooks": {"postToolUseFailure": [{"bash": TRIVIAL_HOOK}]}});
        let file = project.join(".github/hooks/trivial.json");
        write(&file, &hooks.to_string())?;
        Ok(project)
    }

    fn with_instructions(&self, name: &str, files: usize, lines: usize) -> Result<PathBuf> {
        let project = self.project(name)?;
        let body = "- Keep each function short, and name it for what it does.\n".repeat(lines);
        for index in 0..files {
            let extension = EXTENSIONS[index % EXTENSIONS.len()];
            let apply_to = match index % 10 {
                0 | 5 => format!("**/*.{{{extension},x{index}}}"),
                1 | 6 => format!("pkg{index}/**/*.{extension}, **/Makefile"),
                2 => "**".to_owned(),
                _ => format!("**/*.{extension}"),
            };
            let file = project.join(format!(".github/instructions/r{index}.instructions.md"));
            let header = format!("description: Rule {index}\napplyTo: '{apply_to}'");
            write(&file, &format!("---\n{header}\n---\n{body}"))?;
        }
        Ok(project)
    }

    /// Each agent may start the three after it.
    fn with_agents(&self, name: &str, count: usize) -> Result<PathBuf> {
        let project = self.project(name)?;
        for index in 0..count {
            let subagents = [1, 2, 3].map(|step| format!("a{}", (index + step) % count));
            let subagents = subagents.join(", ");
            let file = project.join(format!(".github/agents/a{index}.agent.md"));
            let header = format!("description: Agent {index}\nagents: [{subagents}]");
            write(&file, &format!("---\n{header}\n---\nShare the work out.\n"))?;
        }
        Ok(project)
    }

    /// All of `source`'s `.github`, with its instructions `copies` times.
    fn copy_of(&self, name: &str, source: &Path, copies: usize) -> Result<PathBuf> {
        let project = self.project(name)?;
        copy_folder(&source.join(".github/."), &project.join(".github"))?;
        for number in 1..copies {
            let copy = project.join(format!(".github/instructions/copy{number}"));
            copy_folder(&source.join(".github/instructions"), &copy)?;
        }
        Ok(project)
    }

    fn transcript(&self, project: &Path, calls: usize) -> Result<Job> {
        let mut steps = Vec::new();
        for id in 0..calls {
            let extension = EXTENSIONS[id % EXTENSIONS.len()];
            let path = format!("src/m{}/f{id}.{extension}", id % 7);
            steps.push(json!({"id": id, "tool": "read", "args": {"path": path}}));
        }
        let request = self.scratch.join(format!("steps-{calls}.json"));
        write(&request, &json!({"steps": steps}).to_string())?;
        let mut job = Job::new(project, JUMPSEAT, &["instructions-for"]);
        job.stdin = Some(request);
        Ok(job)
    }

    fn empty_program(&self) -> Result<Job> {
        let source = self.scratch.join("empty.rs");
        let program = self.scratch.join("empty");
        write(&source, "fn main() {}")?;
        let status = Command::new("rustc")
            .args(["-O", "-Cstrip=symbols", "-o"])
            .args([&program, &source])
            .status()?;
        ensure!(status.success(), "rustc failed");
        Ok(Job::new(&self.scratch, program, &[]))
    }
}

fn write(file: &Path, content: &str) -> Result<()> {
    fs::create_dir_all(file.parent().context("a file has a folder")?)?;
    Ok(fs::write(file, content)?)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let status = Command::new("cp").arg("-R").args([from, to]).status()?;
    ensure!(status.success(), "cannot copy {}", from.display());
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
