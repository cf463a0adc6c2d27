use std::fmt;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Serialize, Serializer};
use ts_rs::TS;

/// A moment, to the second. It prints as RFC 3339 in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(type = "string", rename = "MailDate")]
pub struct Date(DateTime<Utc>);

impl Date {
    /// The moment `seconds` after the start of 1970, if its year has four digits or fewer.
    pub fn from_unix(seconds: i64) -> Option<Date> {
        const YEARS_0_TO_9999: std::ops::Range<i64> = -62_167_219_200..253_402_300_800;
        DateTime::from_timestamp(seconds, 0)
            .filter(|_| YEARS_0_TO_9999.contains(&seconds))
            .map(Date)
    }

    /// Seconds since the start of 1970.
    pub fn unix(self) -> i64 {
        self.0.timestamp()
    }

    /// The day alone, as `2002-08-22`.
    pub fn day(self) -> String {
        self.0.date_naive().to_string()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_rfc3339_opts(SecondsFormat::Secs, true))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
