//! The sheet on which a speaker marks the names to mask, and plain lists of names.

use std::io::{self, Write};
use std::path::Path;

use super::likely::LikelyName;
use crate::review::word_list::entries_of;
use crate::table::{Input, ReadError, ReadOptions, guard, header_key, quote, unguard};

const HEADER: [&str; 5] = ["name", "mask", "uses", "sign", "example"];

/// A row for each name, with an empty cell under `mask`.
pub(crate) fn write_names<'a>(
    mut output: impl Write,
    names: impl Iterator<Item = &'a LikelyName>,
) -> io::Result<()> {
    // The sheet is for people, and without this mark Excel reads it in a legacy code page.
    output.write_all("\u{feff}".as_bytes())?;
    let mut sheet = csv::Writer::from_writer(output);
    sheet.write_record(HEADER)?;
    for found in names {
        let (uses, sign) = (found.uses.to_string(), found.sign.to_string());
        let (name, example) = (guard(&found.name), guard(&found.example));
        sheet.write_record([&*name, "", &uses, &sign, &example])?;
    }
    sheet.flush()
}

/// The names that are marked on a sheet, or all those of a plain list.
pub(crate) fn read_names(path: &Path, options: &ReadOptions) -> Result<Vec<String>, ReadError> {
    let input = Input::open(path, options)?;
    let is_header = |cells: &[&str]| {
        let has = |name: &str| cells.iter().any(|cell| header_key(cell) == name);
        (has("name") || has("mask"))
            && cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1
    };
    let mut names = Vec::new();
    if let Some(table) = input.table(is_header)? {
        let (Some(name), mark) = (table.column("name"), table.column("mask")) else {
            return Err(input.error("no column holds the names; head that column name"));
        };
        if mark.is_none() && table.column("uses").is_some() {
            return Err(input.error("no column says which names to hide; head that column mask"));
        }
        for row in table.rows() {
            let row = row?;
            let mark = mark.map_or("yes", |column| row.cell(column).trim());
            match &*mark.to_lowercase() {
                "yes" | "y" | "x" | "1" | "true" => {
                    names.push(unguard(row.cell(name).trim()).into())
                }
                "" | "no" | "n" | "0" | "false" => {}
                _ => {
                    let problem =
                        "under mask is neither yes nor no; write one of these, or nothing";
                    return Err(row.error(format!("{} {problem}", quote(mark))));
                }
            }
        }
    } else {
        names = entries_of(&input, &["name", "names"])?;
    }
    names.retain(|name: &String| !name.is_empty());
    if names.is_empty() {
        return Err(input.error(
            "it gives no name to mask; write yes under mask beside each one, or give one name a line",
        ));
    }
    Ok(names)
}
