import type { Block } from "../api/types.js";

/** How a metric's amounts are shown: in the scale that its filings print most often. */
export interface Unit {
  /** Such as `USD millions`. */
  name: string;
  show(value: number): string;
  /** With every digit, for editing. */
  write(value: number): string;
  /** Null unless it is a number. Brackets make it negative. */
  read(text: string): number | null;
}

const SCALE_NAMES: Record<number, string> = { 3: "thousands", 6: "millions", 9: "billions" };
const MOST_DECIMALS = 3;

/** Moves the point in the digits, since multiplying would add binary noise. */
function shifted(value: number, power: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + power}`);
}

function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function readAmount(text: string): number | null {
  const bare = text.replace(/[\s$€£¥]/g, "").replace(/^\((.*)\)$|^−(.*)/, "-$1$2");
  // A comma anywhere but between thousands may be meant as a decimal point.
  return /^-?(?=\.?\d)(\d*|\d{1,3}(,\d{3})+)(\.\d*)?$/.test(bare) ? Number(bare.replaceAll(",", "")) : null;
}

export function unitOf({ currency, rows }: Pick<Block, "currency" | "rows">): Unit {
  const cells = rows.flatMap((row) => row.cells).filter((cell) => cell !== null);
  const powers = cells
    .flatMap(({ sources }) => sources)
    .map(({ value, printed }) => Math.round(Math.log10(Math.abs(value / printed))));
  const power = commonest(powers.filter((one) => one === 0 || one in SCALE_NAMES)) ?? 0;
  const write = (value: number): string => String(shifted(value, -power));
  const decimals = commonest(cells.map(({ value }) => write(value).split(".")[1]?.length ?? 0)) ?? 0;
  const format = new Intl.NumberFormat("en-US", {
    minimumFractionDigits: Math.min(decimals, MOST_DECIMALS),
    maximumFractionDigits: MOST_DECIMALS,
  });
  return {
    name: [currency, SCALE_NAMES[power]].filter(Boolean).join(" "),
    show(value) {
      const size = format.format(Math.abs(shifted(value, -power)));
      return value < 0 ? `(${size})` : size;
    },
    write,
    read(text) {
      const amount = readAmount(text);
      return amount === null || !Number.isFinite(amount) ? null : shifted(amount, power);
    },
  };
}
