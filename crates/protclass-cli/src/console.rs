//! Progress bars, notes and errors, all on standard error.

use std::{
    fmt::Display,
    io::{Write, stderr},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use protclass::{Context, model::Progress};

#[derive(Clone)]
pub(crate) struct Console {
    quiet: bool,
    display: MultiProgress,
    /// A bar for each stage under way; stages nest.
    bars: Arc<Mutex<Vec<(&'static str, ProgressBar)>>>,
}

impl Console {
    pub(crate) fn new(quiet: bool) -> Self {
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        Self { quiet, display: MultiProgress::with_draw_target(target), bars: Arc::default() }
    }

    /// A context whose progress shows here.
    pub(crate) fn context(&self) -> Context {
        let console = self.clone();
        Context::default().with_progress(move |progress| console.show(progress))
    }

    fn show(&self, Progress { stage, done, total, .. }: Progress) {
        if self.display.is_hidden() {
            return;
        }
        let mut bars = self.bars.lock().unwrap_or_else(PoisonError::into_inner);
        let index = bars.iter().position(|(name, _)| *name == stage).unwrap_or_else(|| {
            let style = ProgressStyle::with_template("{msg:30} {bar:30} {percent:>3}% {elapsed}");
            let bar = self.display.add(ProgressBar::new(total as u64));
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.set_message(stage);
            bar.enable_steady_tick(Duration::from_millis(500));
            bars.push((stage, bar));
            bars.len() - 1
        });
        bars[index].1.set_position(done as u64);
        if done >= total {
            let (_, bar) = bars.remove(index);
            bar.finish_and_clear();
            self.display.remove(&bar);
        }
    }

    pub(crate) fn clear(&self) {
        let mut bars = self.bars.lock().unwrap_or_else(PoisonError::into_inner);
        bars.drain(..).for_each(|(_, bar)| bar.finish_and_clear());
    }

    pub(crate) fn note(&self, text: impl Display) {
        if !self.quiet {
            self.line(text);
        }
    }

    pub(crate) fn error(&self, error: &anyhow::Error) {
        self.clear();
        // The library's errors quote their causes, so a cause that is already there is left out.
        let causes = error.chain().map(ToString::to_string);
        let message =
            causes.reduce(
                |all, cause| if all.contains(&cause) { all } else { format!("{all}: {cause}") },
            );
        self.line(format_args!("error: {}", message.unwrap_or_default()));
    }

    fn line(&self, text: impl Display) {
        // Ids and labels come from files, and must not steer the terminal.
        let text =
            text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', " ");
        // There is nowhere left to report a failure to write here.
        let _ = self.display.suspend(|| writeln!(stderr(), "{text}"));
    }
}
