//! A batch as a workbook: a block of rows for each tuple, with its drop-downs in the first.
//!
//! No cells are merged and every row says where it belongs, so that rows may be sorted.

use std::io::{self, Write};

use itertools::Itertools;
use rust_xlsxwriter::utility::{cell_range, column_number_to_name};
use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, DataValidationErrorStyle, Format, FormatAlign,
    FormatBorder, Worksheet,
};

use super::page::Words;
use crate::domain::{Batch, Instructions, Question, Task};
use crate::language::Language;
use crate::table::workbook_writer::{
    Cover, INK, TextStyle, WorkbookError, cell_format, faint, row_height, runs_right_to_left,
    text_width, to_fill, work_sheet, write_book,
};

/// Questions that share one rule for their drop-downs. Excel bounds both the rules of a sheet and
/// the ranges of a rule.
const QUESTIONS_IN_A_RULE: usize = 500;
/// In points: enough for a finger.
const LEAST_HEIGHT: f64 = 27.0;

/// Writes a batch as an xlsx workbook. `with_lang` adds the column that several languages need.
pub(crate) fn write_questions(
    writer: &mut dyn Write,
    batch: &Batch,
    language: &Language,
    instructions: &Instructions,
    words: &Words,
    question: Option<&Question>,
    with_lang: bool,
) -> io::Result<()> {
    let layout = Layout::of(batch, with_lang);
    let noun = layout.noun();
    let [best, worst] = match question {
        Some(Question { best, worst }) => [format!("the {best} {noun}"), format!("the {worst}")],
        None => [format!("one {noun}"), "another".to_owned()],
    };
    let mut how = format!(
        "Each question there has two yellow cells. Pick the number of {best} under \"best\", \
         and of {worst} under \"worst\". The cells turn green when you are done, and red if the two \
         numbers are the same. Write any remark under \"comment\". Change nothing else, and send back the whole file."
    );
    // The headers stay in English, by which the sheet is read, so the cover translates them.
    if words.tag != "en" && question.is_none() && layout.has_pairs {
        how += &format!("\n\nbest = {}\nworst = {}", words.best, words.worst);
    }
    let cover = Cover {
        how: &how,
        lines: &instructions.lines(),
    };
    let is_right_to_left = runs_right_to_left(language, texts(batch));
    write_book(writer, &cover, is_right_to_left, layout.sheet())
}

fn texts(batch: &Batch) -> impl Iterator<Item = &str> {
    let items = batch.tasks.iter().flat_map(|task| &task.items);
    items.flat_map(|item| item.text.parts())
}

struct Layout<'a> {
    batch: &'a Batch,
    has_pairs: bool,
    with_lang: bool,
    /// Of each column of text.
    width: usize,
    /// The column of best. Worst, the assignment id and the hidden columns follow it.
    best: u16,
}

impl<'a> Layout<'a> {
    fn of(batch: &'a Batch, with_lang: bool) -> Self {
        let mut items = batch.tasks.iter().flat_map(|task| &task.items);
        let has_pairs = items.any(|item| item.text.pair().is_some());
        Self {
            batch,
            has_pairs,
            with_lang,
            width: text_width(texts(batch), if has_pairs { 22 } else { 40 }),
            best: 2 + u16::from(has_pairs),
        }
    }

    fn noun(&self) -> &'static str {
        if self.has_pairs { "pair" } else { "item" }
    }

    /// Up to worst, these fit the width of a phone.
    fn columns(&self) -> Vec<(&'static str, usize)> {
        let mut columns = vec![(self.noun(), 5)];
        if self.has_pairs {
            columns.extend([("sentence1", self.width), ("sentence2", self.width)]);
        } else {
            columns.push(("text", self.width));
        }
        columns.extend([("best", 6), ("worst", 7), ("assignment", 12)]);
        columns.extend([("size", 0), ("annotator", 0), ("round_kind", 0)]);
        columns.extend(self.with_lang.then_some(("lang", 0)));
        columns.push(("comment", 30));
        columns
    }

    fn sheet(&self) -> Result<Worksheet, WorkbookError> {
        let tasks = &self.batch.tasks;
        let rows = tasks.iter().map(|task| task.items.len()).sum();
        let mut sheet = work_sheet("Questions", &self.columns(), rows)?;
        let looks = [0xFF_FF_FF, 0xEE_F2_F7]
            .map(|shade| [true, false].map(|is_first| Look::new(shade, is_first)));
        let mut starts = Vec::with_capacity(tasks.len());
        let mut row = 1;
        for (task, looks) in tasks.iter().zip(looks.iter().cycle()) {
            starts.push((task.items.len(), row));
            for place in 0..task.items.len() {
                self.write_row(&mut sheet, row, task, place, &looks[place.min(1)])?;
                row += 1;
            }
        }
        self.add_drop_downs(&mut sheet, starts)?;
        self.add_marks(&mut sheet, row - 1)?;
        sheet.set_selection(1, self.best, 1, self.best)?;
        Ok(sheet)
    }

    fn write_row(
        &self,
        sheet: &mut Worksheet,
        row: u32,
        task: &Task,
        place: usize,
        look: &Look,
    ) -> Result<(), WorkbookError> {
        let best = self.best;
        sheet.write_number_with_format(row, 0, (place + 1) as f64, &look.place)?;
        let mut height = LEAST_HEIGHT;
        for (text, column) in task.items[place].text.parts().zip(1..) {
            look.text.write(sheet, row, column, text)?;
            height = height.max(row_height(text, self.width));
        }
        sheet.set_row_height(row, height)?;
        sheet
            .write_blank(row, best, &look.choice)?
            .write_blank(row, best + 1, &look.choice)?
            .write_string_with_format(row, best + 2, task.assignment.to_string(), &look.id)?
            .write_number(row, best + 3, task.items.len() as f64)?
            .write_string(
                row,
                best + 4,
                self.batch.annotator.as_deref().unwrap_or_default(),
            )?
            .write_string(row, best + 5, task.round_kind.to_string())?;
        if self.with_lang {
            sheet.write_string(row, best + 6, &self.batch.lang)?;
        }
        Ok(())
    }

    /// `starts` has the size and the first row of each question.
    fn add_drop_downs(
        &self,
        sheet: &mut Worksheet,
        mut starts: Vec<(usize, u32)>,
    ) -> Result<(), WorkbookError> {
        let (best, worst) = (self.best, self.best + 1);
        starts.sort_unstable();
        let of_one_size = starts.chunk_by(|one, other| one.0 == other.0);
        for starts in of_one_size.flat_map(|starts| starts.chunks(QUESTIONS_IN_A_RULE)) {
            let (size, first) = starts[0];
            let places = (1..=size).map(|place| place.to_string()).collect_vec();
            let mut ranges = starts
                .iter()
                .map(|&(_, row)| cell_range(row, best, row, worst));
            let rule = DataValidation::new()
                .allow_list_strings(&places)?
                // Only a warning, as a keyboard may type the digits of its own script.
                .set_error_style(DataValidationErrorStyle::Warning)
                .set_error_message(format!("Pick a number from 1 to {size}."))?
                .set_multi_range(ranges.join(" "));
            sheet.add_data_validation(first, best, first, worst, &rule)?;
        }
        Ok(())
    }

    /// Red and struck through where best and worst are equal, and green where they differ.
    fn add_marks(&self, sheet: &mut Worksheet, last_row: u32) -> Result<(), WorkbookError> {
        let [best, worst] =
            [self.best, self.best + 1].map(|column| format!("${}2", column_number_to_name(column)));
        let equal = Format::new()
            .set_background_color(0xC6_28_28)
            .set_font_color(0xFF_FF_FF)
            .set_font_strikethrough();
        let done = Format::new().set_background_color(0xC9_EA_CB);
        for (relation, format) in [("=", equal), ("<>", done)] {
            let rule = format!(r#"=AND({best}<>"",{worst}<>"",{best}{relation}{worst})"#);
            let mark = ConditionalFormatFormula::new()
                .set_rule(rule.as_str())
                .set_format(format);
            sheet.add_conditional_format(1, self.best, last_row, self.best + 1, &mark)?;
        }
        Ok(())
    }
}

/// The formats of one row.
struct Look {
    place: Format,
    text: TextStyle,
    choice: Format,
    id: Format,
}

impl Look {
    fn new(shade: u32, opens_question: bool) -> Self {
        let ruled = |format: Format| match opens_question {
            true => format
                .set_border_top(FormatBorder::Medium)
                .set_border_top_color(INK),
            false => format,
        };
        let cell = ruled(cell_format().set_background_color(shade));
        let number = cell.clone().set_bold().set_align(FormatAlign::Center);
        Self {
            choice: match opens_question {
                true => to_fill(number.clone().set_font_size(14)),
                // Without lines, these do not look like cells to fill in.
                false => Format::new().set_background_color(shade),
            },
            place: number,
            id: faint(cell.clone()),
            text: TextStyle::new(cell),
        }
    }
}
