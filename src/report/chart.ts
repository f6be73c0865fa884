import { escapeUTF8 as escaped } from "entities";

type Point = readonly [x: number, y: number];

export interface Series {
  name: string;
  points: readonly Point[];
  /** A line has a dot at each point, and a curve none. */
  style: "dots" | "line" | "curve" | "dashes";
  /** Its place in the palette. */
  colour: number;
}

const [WIDTH, HEIGHT] = [460, 320];
const MARGIN = { left: 64, right: 16, top: 12, bottom: 44 };
const PALETTE = ["#4269d0", "#e08a00", "#e0533d", "#2a9d8f", "#3ca951", "#d6589f", "#a463f2", "#9c6b4e", "#888888"];

/** Places values between two edges, with round numbers for ticks. */
function axis(values: readonly number[], from: number, to: number): { at(value: number): string; ticks: number[] } {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const range = high - low || Math.abs(high) || 1;
  const power = 10 ** Math.floor(Math.log10(range / 5));
  const round = ([1, 2, 5].find((times) => times * power >= range / 6) ?? 10) * power;
  const step = values.every(Number.isInteger) ? Math.ceil(round) : round;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return {
    at: (value) => (from + ((to - from) * (value / step - first)) / count).toFixed(1),
    ticks: Array.from({ length: count + 1 }, (_, tick) => Number(((first + tick) * step).toPrecision(10))),
  };
}

/** An SVG figure with a legend. A series with no name is left out of the legend. */
export function chart(title: string, [across, up]: [string, string], series: readonly Series[]): string {
  const points = series.flatMap((one) => one.points);
  const [right, bottom] = [WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = axis(
    points.map((point) => point[0]),
    MARGIN.left,
    right,
  );
  const y = axis(
    points.map((point) => point[1]),
    bottom,
    MARGIN.top,
  );
  const colourOf = ({ colour }: Series): string => PALETTE[colour % PALETTE.length] as string;
  const marks = series.flatMap((one) => {
    const dots = one.points.map(([a, b]) => `<circle cx="${x.at(a)}" cy="${y.at(b)}" r="2.5"/>`).join("");
    const path = one.points.map(([a, b]) => `${x.at(a)},${y.at(b)}`).join(" ");
    return [
      one.style === "dots" ? "" : `<polyline class="${one.style}" stroke="${colourOf(one)}" points="${path}"/>`,
      one.style === "dashes" || one.style === "curve"
        ? ""
        : `<g fill="${colourOf(one)}" fill-opacity="0.6">${dots}</g>`,
    ];
  });
  const frame = [
    ...x.ticks.map((tick) => `<text x="${x.at(tick)}" y="${bottom + 16}" text-anchor="middle">${tick}</text>`),
    ...y.ticks.map((tick) => `<path class="rule" d="M${MARGIN.left} ${y.at(tick)}H${right}"/>`),
    ...y.ticks.map((tick) => `<text x="${MARGIN.left - 6}" y="${y.at(tick)}" dy="4" text-anchor="end">${tick}</text>`),
    `<text x="${(MARGIN.left + right) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${escaped(across)}</text>`,
    `<text transform="translate(12 ${bottom / 2}) rotate(-90)" text-anchor="middle">${escaped(up)}</text>`,
  ];
  const legend = series
    .filter(({ name }) => name)
    .map((one) => `<span><b style="color:${colourOf(one)}">●</b> ${escaped(one.name)}</span>`);
  const svg = `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${escaped(title)}">${[...frame, ...marks].join("")}</svg>`;
  return `<figure><figcaption>${escaped(title)}</figcaption>${svg}<p class="legend">${legend.join(" ")}</p></figure>`;
}
