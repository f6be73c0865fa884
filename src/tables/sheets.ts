import type { Document, Grid } from "../document/types.js";
import { type Band, layOut } from "./bands.js";
import type { Words } from "./entries.js";
import { isPeriodLabel, stripScaleNote } from "./labels.js";
import { withoutColon } from "./marks.js";
import { type LabelledRow, labelRows } from "./row-paths.js";
import { mergeScales, type Scale, ScaleReader } from "./scales.js";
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
  title: string | null;
  surroundings: Surroundings;
  /** What the table or the lines around it declare. */
  scale: Scale | null;
  /** The last statement before it that holds for a whole section or document. */
  standingScale: Scale | null;
}

const LONGEST_NAME = 150;

/** The cells that name something, unlike periods and notes of scale. */
function names(cells: readonly Words[]): Words[] {
  return cells.flatMap((cell) => {
    const text = stripScaleNote(cell.text);
    return text === "" || text.length > LONGEST_NAME || isPeriodLabel(text) ? [] : { ...cell, text };
  });
}

/** Notes that apply to every column: those beside or above the headings, and those in rows of their own. */
function bandScale(band: Band, reader: ScaleReader): Scale | null {
  const firstNumbers = band.rows.findIndex((row) => row.figures.length > 0);
  const notes = band.rows.slice(0, firstNumbers).flatMap((row) => row.words);
  // A note centred over the headings can miss some columns, and still mean them all.
  const overColumns = [...new Set(band.columns.flatMap((column) => column.headings))].filter(
    ({ text }) => stripScaleNote(text) === "",
  );
  return reader.inLabels([...overColumns.reverse(), ...notes, ...band.captions, ...band.stubs]);
}

function sheetOf(
  grid: Grid,
  part: number,
  outline: Outline,
  index: number,
  reader: ScaleReader,
  standingScale: Scale | null,
): Sheet | null {
  const layout = layOut(grid);
  if (!layout) return null;
  const surroundings = outline.take(index);
  let carried: Scale | null = null;
  const bands = layout.bands.map((band, position): LabelledBand => {
    const stubs = names(band.stubs);
    const stub = stubs[0] && { ...stubs[0], text: stubs.map(({ text }) => text).join(" ") };
    const roots = [
      ...(layout.bands.length > 1 ? names(band.captions).slice(position === 0 ? -1 : -2) : []),
      ...(stub ? [stub] : []),
    ];
    carried = mergeScales(bandScale(band, reader), carried);
    return { ...band, labelled: labelRows(band, roots, grid.fixedWidth), scale: carried };
  });
  const [first] = bands;
  const captions = names(first?.captions ?? []).map(({ text }) => withoutColon(text));
  const stub = names(first?.stubs ?? [])[0];
  const title = captions.at(-1) ?? surroundings.title ?? (stub ? withoutColon(stub.text) : null);
  surroundings.headings.push(...captions.slice(-4));
  const footer = layout.footer.filter(({ text }) => stripScaleNote(text) === "");
  const scale = mergeScales(mergeScales(first?.scale ?? null, reader.inLabels(footer)), reader.around(surroundings));
  return { grid, part, bands, title, surroundings, scale, standingScale };
}

/** Every grid that holds numbers, with its structure and the text around it. */
export function findSheets({ parts, source }: Document): Sheet[] {
  const reader = new ScaleReader(source);
  const sheets: Sheet[] = [];
  parts.forEach(({ blocks }, part) => {
    const outline = new Outline(blocks);
    let standing: Scale | null = null;
    blocks.forEach((block, index) => {
      if (block.kind === "paragraph") {
        standing = reader.standing(block) ?? standing;
        if (!block.furniture) outline.add(block);
      } else if (!block.furniture) {
        const sheet = sheetOf(block, part, outline, index, reader, standing);
        if (sheet) sheets.push(sheet);
        else outline.addGrid(block);
      }
    });
  });
  return sheets;
}
