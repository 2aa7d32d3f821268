//! The date, as day numbers, vectors and text. There are no date objects.

use std::time::SystemTime;

use chrono::{DateTime, Datelike, Local, NaiveDate, NaiveDateTime, Timelike};
use mat2cuda_array::Array;

use super::call::{Call, MANY, Native, effect, one, one_text, pure};
use crate::{Error, Result};

pub const NATIVES: &[Native] = &[
    effect("now", 0..=0, |_, _| one(now())),
    effect("clock", 0..=0, |_, _| {
        let time = moment(now())?;
        let whole = [time.year() as u32, time.month(), time.day(), time.hour(), time.minute()].map(f64::from);
        one(Array::row([&whole[..], &[f64::from(time.second()) + f64::from(time.nanosecond()) / 1e9]].concat()))
    }),
    effect("date", 0..=0, |_, _| one_text(&spell(now(), "dd-mmm-yyyy")?)),
    effect("datetime", 0..=MANY, |_, call| match call.text_or(0, "now").as_deref() {
        Ok("now") => one_text(&spell(now(), DEFAULT_FORMAT)?),
        Ok("today") => one_text(&spell(now(), "dd-mmm-yyyy")?),
        _ => Err(Error::argument("date objects are not supported").with_hint("use `now`, `clock` and `datestr`")),
    }),
    pure("datestr", 1..=2, |call| {
        let format = match call.args.get(1).and_then(|format| format.as_f64()) {
            Some(1.0) => "dd-mmm-yyyy".into(),
            Some(13.0) => "HH:MM:SS".into(),
            Some(29.0) => "yyyy-mm-dd".into(),
            Some(30.0) => "yyyymmddTHHMMSS".into(),
            Some(31.0) => "yyyy-mm-dd HH:MM:SS".into(),
            Some(0.0) => DEFAULT_FORMAT.into(),
            _ => call.text_or(1, DEFAULT_FORMAT)?,
        };
        one_text(&spell(day(call, 0)?, &format)?)
    }),
    pure("etime", 2..=2, |call| one(((day(call, 0)? - day(call, 1)?) * DAY_MILLISECONDS).round() / 1e3)),
];

pub const DEFAULT_FORMAT: &str = "dd-mmm-yyyy HH:MM:SS";
const DAY_MILLISECONDS: f64 = 86_400_000.0;
/// The day number of 1 January 1970.
const UNIX_EPOCH: f64 = 719_529.0;

fn now() -> f64 {
    day_number(SystemTime::now())
}

/// In local time.
pub fn day_number(time: SystemTime) -> f64 {
    days(DateTime::<Local>::from(time).naive_local())
}

fn days(time: NaiveDateTime) -> f64 {
    UNIX_EPOCH + time.and_utc().timestamp_millis() as f64 / DAY_MILLISECONDS
}

fn moment(day: f64) -> Result<NaiveDateTime> {
    let time = DateTime::from_timestamp_millis(((day - UNIX_EPOCH) * DAY_MILLISECONDS).round() as i64);
    time.map(|time| time.naive_utc()).ok_or_else(|| Error::argument(format!("{day} is not a day number")))
}

/// A day number, what `clock` gives, or what `datetime` gives.
fn day(call: Call, position: usize) -> Result<f64> {
    call.read(position, "a day number or a date vector", |arg| {
        match (arg.as_text(), &*arg.to_array().ok()?.to_f64s()) {
            (Some(text), _) => NaiveDateTime::parse_from_str(&text, "%d-%b-%Y %H:%M:%S").ok().map(days),
            (_, &[day]) => Some(day),
            (_, &[year, month, day, hour, minute, second]) => {
                let midnight = NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)?.and_hms_opt(0, 0, 0)?;
                Some(days(midnight) + (hour + (minute + second / 60.0) / 60.0) / 24.0)
            }
            _ => None,
        }
    })
}

pub fn spell(day: f64, format: &str) -> Result<String> {
    const FIELDS: [(&str, &str); 12] = [
        ("yyyy", "%Y"),
        ("yy", "%y"),
        ("mmmm", "%B"),
        ("mmm", "%b"),
        ("mm", "%m"),
        ("dddd", "%A"),
        ("ddd", "%a"),
        ("dd", "%d"),
        ("HH", "%H"),
        ("MM", "%M"),
        ("SS", "%S"),
        ("FFF", "%3f"),
    ];
    let (time, mut text, mut rest) = (moment(day)?, String::new(), format);
    while let Some(first) = rest.chars().next() {
        let field = FIELDS.iter().find(|(name, _)| rest.starts_with(name));
        text += &field.map_or(first.to_string(), |(_, code)| time.format(code).to_string());
        rest = &rest[field.map_or(first.len_utf8(), |(name, _)| name.len())..];
    }
    Ok(text)
}
