//! `profile`: records a profile or reads one, prints it, and exports it.

use std::path::PathBuf;

use clap::Args;
use mat2cuda_core::report::{Chart, Format};
use mat2cuda_core::{self as facade, Profile, ProfileOptions, Result, write_atomically};

use super::arguments::Source;
use super::commands::Commands;
use crate::figures::save_chart;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Write the recording, which the wizard and this command open anywhere
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the tables
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the whole profile, charts included
    #[arg(long, value_name = "FILE")]
    pdf: Option<PathBuf>,
    /// Write the whole profile, with the MATLAB beside the CUDA
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the timeline as a Chrome trace
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write each chart in this folder, as SVG and as PNG
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    /// Compare with an earlier recording
    #[arg(long, value_name = "FILE.json")]
    against: Option<PathBuf>,
    /// Measure the card's ceilings afresh
    #[arg(long)]
    remeasure: bool,
    /// Leave out the comparison with the CPU
    #[arg(long)]
    no_cpu: bool,
    /// Time nothing: make the call twice, with line numbers and NVTX ranges, for ncu or nsys to watch
    #[arg(long, conflicts_with_all = ["json", "csv", "pdf", "html", "trace", "charts", "against", "remeasure"])]
    nsight: bool,
}

impl Commands {
    pub fn profile(&self, options: Options) -> Result<()> {
        let Options { source, json, csv, pdf, html, trace, charts, against, remeasure, no_cpu, nsight } = options;
        if nsight {
            return facade::call_for_nsight(&self.project(source)?, &self.job);
        }
        let before = against.as_deref().map(Profile::read).transpose()?;
        let profile = match Profile::is_recording(&source.file) {
            true => Profile::read(&source.file)?,
            false => {
                facade::profile(&self.project(source)?, ProfileOptions { remeasure, skip_cpu: no_cpu }, &self.job)?
            }
        };
        let report = profile.report_against(before.as_ref());
        self.terminal.print(&report);
        let files = [
            (json, Format::Json),
            (csv, Format::Csv),
            (pdf, Format::Pdf),
            (html, Format::Html),
            (trace, Format::ChromeTrace),
        ];
        for (path, format) in files {
            path.iter().try_for_each(|path| write_atomically(path, &profile.export(format, before.as_ref())?))?;
        }
        for (folder, chart) in charts.iter().flat_map(|folder| report.charts().map(move |chart| (folder, chart))) {
            ["svg", "png"].iter().try_for_each(|kind| {
                save_chart(chart, &folder.join(Chart::stem_of(chart.title)).with_extension(kind))
            })?;
        }
        Ok(())
    }
}
