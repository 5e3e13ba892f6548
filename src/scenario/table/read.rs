//! From a table's text to the library that it stands for.

use super::{
    Row, Table, cells,
    columns::Column,
    numbers::{self, NoNumber},
};
use crate::{
    format::{
        self,
        schema::{Form, Schema},
    },
    scenario::{
        Error, Origin, Text,
        error::MOST_PROBLEMS,
        tree::{self, quote},
        unknown,
    },
};
use std::cmp::Reverse;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// The head must be among so many rows from the top.
const ROWS_FOR_THE_HEAD: usize = 100;
/// The most columns with a head: a creature's fields, and its custom stats.
const COLUMNS: usize = 1_100;
/// The most cells in a table.
const CELLS: usize = 2_000_000;

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())
    }

    fn has_a_field(&self) -> bool {
        self.filled().any(|head| matches!(Column::headed(head), Ok(Column::Field(_) | Column::RollEnd(_))))
    }

    fn could_be_a_head(&self) -> bool {
        let has_names = self.filled().any(|head| head.eq_ignore_ascii_case("name"));
        let begins_with_names = self.filled().next().is_some_and(|head| head.eq_ignore_ascii_case("name"));
        has_names && self.has_a_field() || begins_with_names && self.filled().count() > 1
    }

    pub(super) fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }
}

impl Table {
    /// Whatever stands above the head is passed over, and so are blank rows and those that begin with `#`.
    pub fn parse(origin: &Origin, source: Text) -> Result<Self, Error> {
        let text = &source.text;
        if text.bytes().filter(|byte| SEPARATORS.contains(byte) || *byte == b'\n' || *byte == b'\r').count() > CELLS {
            return Err(Error::new(format!("{origin} is too large: the limit is {CELLS} cells")));
        }
        let heads = SEPARATORS.into_iter().flat_map(|separator| {
            let heads = cells::rows(text, separator).take(ROWS_FOR_THE_HEAD).filter(Row::could_be_a_head);
            heads.map(move |head| (head, separator))
        });
        // A title such as `Name,Dragon Wars` names no field.
        let best = heads.min_by_key(|(head, _)| (!head.has_a_field(), head.number, Reverse(head.cells.len())));
        let Some((head, separator)) = best else {
            let message = "this table has no head with a `name` column, such as `name,health,attack`";
            return Err(Error::at(origin, text, 0..0, message));
        };
        let mut table = Self { source, separator, head, columns: Vec::new(), rows: Vec::new() };
        table.columns = table.read_head(origin)?;
        table.rows = table.read_rows(origin)?;
        Ok(table)
    }

    /// The rows of the creatures.
    fn read_rows(&self, origin: &Origin) -> Result<Vec<Row>, Error> {
        let text = &self.source.text;
        let mut rows = Vec::new();
        for row in cells::rows(text, self.separator).filter(|row| row.number >= self.head.number) {
            if let Some(column) = row.cells.iter().position(|cell| cell.swallows_rows(text)) {
                return Err(self.error_in(origin, &row, column, "this cell opens a quote that it never closes"));
            }
            let is_no_remark = |&column: &usize| self.columns.get(column) != Some(&Column::Remarks);
            let mut values = (0..row.cells.len()).filter(is_no_remark).map(|column| row.text(column));
            let has_a_creature = values.find(|value| !value.is_empty()).is_some_and(|first| !first.starts_with('#'));
            if has_a_creature && !row.filled().eq(self.head.filled()) {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    fn read_head(&self, origin: &Origin) -> Result<Vec<Column>, Error> {
        let mut columns = Vec::new();
        let mut headed = Vec::new();
        for (place, cell) in self.head.cells.iter().enumerate() {
            let refuse = |message: String| self.error_in(origin, &self.head, place, message);
            let column = Column::headed(&cell.text).map_err(refuse)?;
            if column != Column::Blank {
                if headed.iter().any(|earlier| column.overlaps(earlier)) {
                    return Err(refuse("an earlier column gives this already".into()));
                }
                if headed.len() == COLUMNS {
                    return Err(refuse(format!("too many columns: the limit is {COLUMNS}")));
                }
                headed.push(column.clone());
            }
            columns.push(column);
        }
        Ok(columns)
    }

    /// The library in RON, with a line for each creature.
    pub fn to_ron(&self, origin: &Origin) -> Result<String, Error> {
        let mut text = String::from("(creatures: {\n");
        let mut problems = Vec::new();
        for row in &self.rows {
            match self.creature(row) {
                Ok(creature) => text += &format!("    {creature},\n"),
                Err((column, message)) => problems.extend(self.error_in(origin, row, column, message).0),
            }
            if problems.len() == MOST_PROBLEMS {
                break;
            }
        }
        if problems.is_empty() { Ok(text + "})\n") } else { Err(Error(problems)) }
    }

    /// The error has the column that is at fault.
    fn creature(&self, row: &Row) -> Result<String, (usize, String)> {
        let name = plain_text(row.text(self.column_of_names()));
        let mut fields = Vec::new();
        let mut stats = Vec::new();
        let mut roll = [None, None];
        for (place, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let blame = |message| (place, message);
            let number = |is_whole| self.number(&cell.text, is_whole).map_err(blame);
            match self.columns.get(place).unwrap_or(&Column::Blank) {
                Column::Name | Column::Remarks => {}
                Column::Field(field) => {
                    fields.push(format!("{field}: {}", self.value(field, &cell.text).map_err(blame)?))
                }
                Column::RollEnd(end) => roll[*end] = Some((place, number(true)?)),
                Column::Stat(stat) => {
                    let advice = |(place, why)| {
                        (
                            place,
                            format!(
                                "{why}. A column that is no field is a custom stat, unless its head begins with `#`"
                            ),
                        )
                    };
                    stats.push(format!("{}: {}", quote(stat), number(false).map_err(advice)?));
                }
                Column::Blank => return Err(blame(
                    "this cell has no head above it: name the column, or put a cell that holds the separator in quotes"
                        .into(),
                )),
            }
        }
        // A cell too many moves every later one, so a name is only missed once the rest makes sense.
        if name.is_empty() {
            return Err((self.column_of_names(), "this row has no name".into()));
        }
        match roll {
            [Some((_, least)), Some((_, most))] => fields.push(format!("roll: ({least}, {most})")),
            [None, Some((_, most))] => fields.push(format!("roll: (0, {most})")),
            [Some((place, _)), None] => return Err((place, "this needs a `roll_max` beside it".into())),
            [None, None] => {}
        }
        fields.extend((!stats.is_empty()).then(|| format!("stats: {{{}}}", stats.join(", "))));
        Ok(format!("{}: ({})", quote(name), fields.join(", ")))
    }

    fn number(&self, cell: &str, is_whole: bool) -> Result<String, String> {
        numbers::read(cell, is_whole, self.separator).map(|number| number.to_string()).map_err(|why| match why {
            NoNumber::Other => format!("`{cell}` is not a number"),
            NoNumber::Ambiguous => format!(
                "`{cell}` could have thousands or decimals: write thousands with no mark, and decimals after `{}`",
                numbers::usual_mark(self.separator)
            ),
        })
    }

    /// A field's cell as RON.
    fn value(&self, field: &str, cell: &str) -> Result<String, String> {
        let form = Schema::of::<format::Creature>().field(field).map(Schema::form);
        match form {
            Some(Form::Number(range)) => self.number(cell, range.is_whole),
            Some(Form::Text(_)) => Ok(quote(plain_text(cell))),
            Some(Form::List { item, .. }) if matches!(item.form(), Form::Text(_)) && !cell.starts_with("[\"") => {
                let items = plain_text(cell).split('|').map(str::trim).filter(|item| !item.is_empty());
                Ok(format!("[{}]", items.map(quote).collect::<Vec<_>>().join(", ")))
            }
            Some(Form::Group(_)) if !cell.starts_with('(') => {
                let ends = cell.split_once("..").or(cell.split_once(['|', '-', '–']));
                let (least, most) = ends.ok_or("write a roll as `2|5`, or in the columns `roll_min` and `roll_max`")?;
                Ok(format!("({}, {})", self.number(least.trim(), true)?, self.number(most.trim(), true)?))
            }
            Some(Form::Choice(variants)) => {
                let spelt = cell.replace([' ', '_'], "");
                let variant = variants.names().iter().find(|variant| variant.eq_ignore_ascii_case(&spelt));
                variant.map(ToString::to_string).ok_or_else(|| unknown(field, cell, variants.names().iter().copied()))
            }
            // It must be one whole value, or it could spill into the rest of the library.
            _ => match tree::parse(&Origin::made("the cell"), cell) {
                Ok(value) if value.span == (0..cell.len()) => Ok(cell.into()),
                _ => Err(format!("`{field}` is written here as it would be in a RON file")),
            },
        }
    }
}

/// Text without the mark that keeps a spreadsheet from running it as a formula.
fn plain_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(super::FORMULA_SIGNS)).unwrap_or(cell)
}
