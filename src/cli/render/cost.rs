//! `cost` and `context` as tables with bars.

use super::{BOLD, DIM, GREEN, PLAIN, Page};
use crate::cost::Report;
use crate::session::state::LastRequest;
use crate::size::{Item, Size};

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
        self.footnotes(report.method, &report.notices);
    }

    pub fn context(&mut self, last: &LastRequest) {
        let title = format!("The last request to {} in {}", last.model, last.session);
        self.cost_table(&title, &last.sum.items, Some(last.sum.size));
        self.footnotes(&last.method, &last.notices);
    }

    fn footnotes(&mut self, method: &str, notices: &[String]) {
        self.gap();
        self.paragraph(0, DIM, method);
        for notice in notices {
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
            self.cost_row(item, "", items[0].size);
            for inner in &item.items {
                self.cost_row(inner, "  ", items[0].size);
            }
        }
        if let Some(total) = total {
            self.line(0, &[(BOLD, &figures(total)), (BOLD, "in all")]);
        }
    }

    fn cost_row(&mut self, item: &Item, indent: &str, largest: Size) {
        let length = (item.size.bytes * BAR_WIDTH).div_ceil(largest.bytes.max(1));
        let bar = format!("{:BAR_WIDTH$}  {indent}", "█".repeat(length.min(BAR_WIDTH)));
        self.line(
            0,
            &[
                (PLAIN, &figures(item.size)),
                (GREEN, &bar),
                (PLAIN, &item.name),
            ],
        );
    }
}

fn figures(size: Size) -> String {
    format!("{:>9}{:>8}  ", size.bytes, size.tokens)
}
