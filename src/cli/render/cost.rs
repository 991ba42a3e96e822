//! `cost` as tables with bars.

use super::{BOLD, DIM, GREEN, PLAIN, Page};
use crate::cost::{Item, Report, Size};

const BAR_WIDTH: usize = 12;

impl Page {
    pub fn cost_report(&mut self, report: &Report) {
        self.cost_table(
            "Every request",
            &report.every_request.items,
            Some(report.every_request.size),
        );
        if let Some(touching) = &report.touching {
            self.cost_table("Touching these paths", &touching.items, Some(touching.size));
        } else {
            self.cost_table("Once a matching file is touched", &report.rules, None);
            self.cost_table("Once a prompt is run", &report.prompts, None);
        }
        self.gap();
        self.paragraph(0, DIM, report.method);
        for notice in &report.notices {
            self.paragraph(0, PLAIN, notice);
        }
    }

    /// `items` are the largest first.
    fn cost_table(&mut self, title: &str, items: &[Item], total: Option<Size>) {
        if items.is_empty() && total.is_none() {
            return;
        }
        self.heading(title);
        self.line(0, &[(DIM, &format!("{:>9}{:>8}", "bytes", "tokens"))]);
        for item in items {
            let length = (item.size.bytes * BAR_WIDTH).div_ceil(items[0].size.bytes);
            let bar = format!("{:BAR_WIDTH$}  ", "█".repeat(length));
            self.line(
                0,
                &[
                    (PLAIN, &figures(item.size)),
                    (GREEN, &bar),
                    (PLAIN, &item.name),
                ],
            );
        }
        if let Some(total) = total {
            self.line(0, &[(BOLD, &figures(total)), (BOLD, "in all")]);
        }
    }
}

fn figures(size: Size) -> String {
    format!("{:>9}{:>8}  ", size.bytes, size.tokens)
}
