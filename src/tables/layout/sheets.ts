import type { Document, Grid } from "../../document/types.js";
import { isOnlyNote, isPeriodLabel } from "../labels.js";
import { cleanLabel } from "../marks.js";
import { mergeScales, type Scale, ScaleReader } from "../scales/scales.js";
import { type Band, type Layout, layOut } from "./bands.js";
import type { Column } from "./columns.js";
import { continues, inheritHeadings } from "./continuations.js";
import { type Figure, hasTenths, type Words } from "./entries.js";
import { nameIn, titleLines } from "./headings.js";
import { joinRowGrids } from "./row-grids.js";
import { type LabelledRow, labelRows } from "./row-paths.js";
import { Outline, type Surroundings } from "./surroundings.js";

export interface LabelledBand extends Band {
  labelled: LabelledRow[];
  /** What the band's own notes declare, or else those of the bands above it. */
  scale: Scale | null;
}

/** A table's structure, before its numbers are scaled and dated. */
export interface Sheet {
  grid: Grid;
  part: number;
  bands: LabelledBand[];
  figures: Figure[];
  title: string | null;
  surroundings: Surroundings;
  /** What the table or the lines around it declare. */
  scale: Scale | null;
  /** The last statement before it that holds for a whole section or document. */
  standingScale: Scale | null;
  /** It comes straight after another table, as a further part of it. */
  followsOn: boolean;
}

const MOST_CAPTIONS = 4;

const isNote = ({ text }: Words): boolean => isOnlyNote(text);

/** The lines above a band's headings that name something. */
function captionNames({ captions }: Band): Words[] {
  const lines = captions
    .slice(-MOST_CAPTIONS)
    .flatMap((caption) => titleLines(caption.cell).map((text) => ({ ...caption, text })));
  return lines.slice(-MOST_CAPTIONS);
}

/** The name over the row labels, joined from its lines. */
function stubName({ stubs }: Band): Words[] {
  const [first] = stubs;
  if (!first) return [];
  const lines = stubs.filter(({ from, text }) => from < first.to && !isPeriodLabel(text));
  const text = nameIn(cleanLabel(lines.map((line) => line.text).join(" ")));
  return text === null ? [] : [{ ...first, text }];
}

/** A note centred over the headings can miss some columns and still mean them all, unless they are rounded another way. */
function coversAll(note: Words, columns: readonly Column[]): boolean {
  const amountsOf = (isUnder: boolean): Figure[] =>
    columns.flatMap(({ headings, figures }) =>
      headings.includes(note) === isUnder ? figures.filter(({ number }) => number.currency && !number.dash) : [],
    );
  const [under, beside] = [amountsOf(true), amountsOf(false)];
  const areTenths = under.length > 0 && under.every(({ number }) => number.decimals === 1);
  return !(areTenths && beside.length > 0 && beside.every(({ number }) => number.decimals === 0));
}

/** Notes that apply to every column: those beside or above the headings, and those in rows of their own. */
function bandScale({ rows, columns, captions, stubs }: Band, reader: ScaleReader): Scale | null {
  const firstNumbers = rows.findIndex((row) => row.figures.length > 0);
  const noteRows = rows.slice(0, firstNumbers).flatMap((row) => row.words.filter(isNote));
  const overColumns = [...new Set(columns.flatMap((column) => column.headings))].filter(
    (note) => isNote(note) && coversAll(note, columns),
  );
  return reader.inLabels([...overColumns.reverse(), ...noteRows, ...captions, ...stubs]);
}

function labelBands({ bands }: Layout, fixedWidth: boolean, reader: ScaleReader): LabelledBand[] {
  let scale: Scale | null = null;
  return bands.map((band, position) => {
    const previous = bands[position - 1];
    if (previous) inheritHeadings(band, previous);
    // Where bands repeat, the line above each names its rows.
    const caption = bands.length > 1 && bands[1]?.captions.length ? captionNames(band).slice(-1) : [];
    scale = mergeScales(bandScale(band, reader), scale);
    return { ...band, labelled: labelRows(band, [...caption, ...stubName(band)], fixedWidth), scale };
  });
}

/** A table that directly follows another shares its note of scale; one with no headings also shares all else. */
function carryOver(sheet: Sheet, previous: Sheet): void {
  const [band, above] = [sheet.bands[0], previous.bands.at(-1)];
  if (!band || !above || sheet.surroundings.afterProse) return;
  const continued = continues(band, above);
  const alike = band.columns.every(({ path }, index) => path.join() === above.columns[index]?.path.join());
  // Under a title of its own, a table that rounds its amounts in another way may well have another scale.
  sheet.followsOn =
    continued ||
    sheet.surroundings.title === null ||
    (alike && hasTenths(sheet.figures) === hasTenths(previous.figures));
  if (sheet.followsOn) sheet.scale = mergeScales(sheet.scale, previous.scale);
  if (continued) {
    inheritHeadings(band, above);
    if (band.stubs.length === 0) band.stubs = above.stubs.slice(-MOST_CAPTIONS);
  }
  if (continued && sheet.title === null) [sheet.title, sheet.surroundings] = [previous.title, previous.surroundings];
}

function sheetOf(grid: Grid, part: number, layout: Layout, surroundings: Surroundings, reader: ScaleReader): Sheet {
  const bands = labelBands(layout, grid.fixedWidth, reader);
  const first = bands[0] as LabelledBand;
  const captions = captionNames(first).map(({ text }) => text);
  surroundings.headings.push(...captions);
  const title = captions.at(-1) ?? surroundings.title ?? stubName(first)[0]?.text ?? null;
  const inTable = mergeScales(first.scale, reader.inLabels(layout.footer.filter(isNote)));
  const scale = mergeScales(inTable, reader.around(surroundings));
  return {
    grid,
    part,
    bands,
    figures: layout.figures,
    title,
    surroundings,
    scale,
    standingScale: null,
    followsOn: false,
  };
}

/** Every grid that holds numbers, with its structure and the text around it. */
export function findSheets({ parts, source }: Document): Sheet[] {
  const reader = new ScaleReader(source);
  const sheets: Sheet[] = [];
  parts.forEach((printed, part) => {
    const blocks = joinRowGrids(printed.blocks);
    const outline = new Outline(blocks);
    let standingScale: Scale | null = null;
    blocks.forEach((block, index) => {
      // A running footer can declare the scale of every page.
      if (block.kind === "paragraph") standingScale = reader.standing(block, blocks[index - 1]) ?? standingScale;
      if (block.furniture) return;
      const layout = block.kind === "grid" ? layOut(block) : null;
      if (block.kind === "grid" && layout) {
        const sheet = sheetOf(block, part, layout, outline.take(index), reader);
        sheet.standingScale = standingScale;
        const previous = sheets.at(-1);
        if (previous?.part === part) carryOver(sheet, previous);
        sheets.push(sheet);
      } else {
        outline.add(block);
      }
    });
  });
  return sheets;
}
