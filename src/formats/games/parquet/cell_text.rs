//! A value of any Parquet type, as the text that a CSV file would have for it.

use std::io::Write;

use chrono::{DateTime, NaiveDate, Utc};
use parquet::{
    basic::{ConvertedType, LogicalType, TimeUnit},
    data_type::{ByteArray, FixedLenByteArray, Int96},
    errors::{ParquetError, Result},
    record::Field as TypedValue,
    schema::types::ColumnDescPtr,
};

/// One of the few types that Parquet stores. The column says what a value of it means.
pub(super) trait CellText {
    /// Appends the value. Text stays in its own encoding.
    fn write(&self, column: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()>;
}

impl CellText for bool {
    fn write(&self, _: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        Ok(write!(out, "{self}")?)
    }
}

impl CellText for f32 {
    fn write(&self, _: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        Ok(write!(out, "{self:?}")?)
    }
}

impl CellText for f64 {
    fn write(&self, _: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        Ok(write!(out, "{self:?}")?)
    }
}

impl CellText for i32 {
    fn write(&self, column: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        match column.converted_type() {
            ConvertedType::NONE => out.extend(itoa::Buffer::new().format(*self).as_bytes()),
            ConvertedType::DATE => {
                write!(out, "{}", NaiveDate::from_epoch_days(*self).ok_or_else(bad_date)?)?
            }
            _ => write_number(&TypedValue::convert_int32(column, *self), out),
        }
        Ok(())
    }
}

impl CellText for i64 {
    fn write(&self, column: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        if let Some(LogicalType::Timestamp(timestamp)) = column.logical_type_ref() {
            let time = match timestamp.unit {
                TimeUnit::MILLIS => DateTime::from_timestamp_millis(*self),
                TimeUnit::MICROS => DateTime::from_timestamp_micros(*self),
                TimeUnit::NANOS => Some(DateTime::from_timestamp_nanos(*self)),
            };
            return write_time(time, if timestamp.is_adjusted_to_u_t_c { "Z" } else { "" }, out);
        }
        // Older files have no logical types, and their timestamps are in UTC.
        match column.converted_type() {
            ConvertedType::TIMESTAMP_MILLIS => write_time(DateTime::from_timestamp_millis(*self), "Z", out),
            ConvertedType::TIMESTAMP_MICROS => write_time(DateTime::from_timestamp_micros(*self), "Z", out),
            _ => {
                write_number(&TypedValue::convert_int64(column, *self), out);
                Ok(())
            }
        }
    }
}

/// The timestamp of Spark and Hive.
impl CellText for Int96 {
    fn write(&self, _: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        write_time(Some(DateTime::from_timestamp_nanos(self.to_nanos())), "", out)
    }
}

impl CellText for ByteArray {
    #[inline]
    fn write(&self, column: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        let is_number = column.converted_type() == ConvertedType::DECIMAL
            || matches!(column.logical_type_ref(), Some(LogicalType::Float16));
        if is_number {
            write_number(&TypedValue::convert_byte_array(column, self.clone())?, out);
        } else if matches!(column.logical_type_ref(), Some(LogicalType::Uuid)) {
            for (place, byte) in self.data().iter().enumerate() {
                write!(out, "{}{byte:02x}", if matches!(place, 4 | 6 | 8 | 10) { "-" } else { "" })?;
            }
        } else {
            out.extend_from_slice(self.data());
        }
        Ok(())
    }
}

impl CellText for FixedLenByteArray {
    fn write(&self, column: &ColumnDescPtr, out: &mut Vec<u8>) -> Result<()> {
        ByteArray::write(self, column, out)
    }
}

/// The crate prints a decimal without places as `15.`, so that point is taken off.
fn write_number(number: &TypedValue, out: &mut Vec<u8>) {
    out.extend(number.to_string().trim_end_matches('.').as_bytes());
}

/// Appends a time such as `2024-03-09T14:30:00`, and then `zone`.
fn write_time(time: Option<DateTime<Utc>>, zone: &str, out: &mut Vec<u8>) -> Result<()> {
    Ok(write!(out, "{:?}{zone}", time.ok_or_else(bad_date)?.naive_utc())?)
}

fn bad_date() -> ParquetError {
    ParquetError::General("a date is out of range".into())
}

#[cfg(test)]
mod tests {
    use parquet::schema::{parser::parse_message_type, types::SchemaDescriptor};

    use super::*;

    fn text_of(value: impl CellText, declaration: &str) -> String {
        let schema = parse_message_type(&format!("message table {{ required {declaration}; }}")).unwrap();
        let mut text = Vec::new();
        value.write(&SchemaDescriptor::new(schema.into()).column(0), &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn a_column_says_what_its_numbers_mean() {
        assert_eq!(text_of(15_i32, "int32 a"), "15");
        assert_eq!(text_of(15.0_f64, "double a"), "15.0");
        assert_eq!(text_of(15_i64, "int64 a (DECIMAL(10, 0))"), "15");
        assert_eq!(text_of(5_i32, "int32 a (DECIMAL(2, 1))"), "0.5");
        assert_eq!(text_of(31_i32, "int32 a (DATE)"), "1970-02-01");
        assert_eq!(text_of(1500_i64, "int64 a (TIMESTAMP(MILLIS, false))"), "1970-01-01T00:00:01.500");
        assert_eq!(text_of(60_000_000_i64, "int64 a (TIMESTAMP(MICROS, true))"), "1970-01-01T00:01:00Z");
    }
}
