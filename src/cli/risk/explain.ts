import { explainRisk, type RiskExplanation, type RiskOptions } from "../../risk/explain.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { announce } from "../models/announce.js";
import { print } from "../streams.js";
import { withPlaces } from "../views/places.js";
import { explanationText, noFactors, pairHeading, sideBySide } from "../views/risk.js";
import { eachPair, type Pair, type RiskFlags } from "./filings.js";
import { DryRun, type ScorerFlags, scorerFor } from "./scorers.js";

interface Flags extends RiskFlags, ScorerFlags, Omit<RiskOptions, "baseline"> {
  top?: number;
}

const UNSCORED = { score: null, baselineScore: null, attributions: [] };

export async function explain(inputs: string[], flags: Flags): Promise<void> {
  const scorer = await scorerFor(flags);
  if (scorer.about.engine) announce(scorer.about.engine, flags.asOf);
  const explained: [name: string, RiskExplanation][] = [];

  async function show(pair: Pair): Promise<string[]> {
    const { fields, outline, baseline } = pair;
    const { status } = outline;
    const result =
      status === "found" ? await explainRisk(outline, scorer, { ...flags, baseline: baseline?.outline }) : null;
    const warnings = [...pair.warnings, ...(result?.warnings ?? [])];
    if (flags.json) {
      await print(
        jsonLines([
          {
            ...fields,
            status,
            baseline: baseline?.fields ?? null,
            ...withPlaces(result ?? UNSCORED, pair.document),
            warnings,
          },
        ]),
      );
    } else {
      if (result)
        explained.push([
          [fields.ticker ?? fields.company ?? fields.file, fields.period?.slice(0, 4)].join(" "),
          result,
        ]);
      await print(
        `${pairHeading(pair)}\n${result ? explanationText(result, baseline !== null, flags.top) : noFactors(status)}\n`,
      );
    }
    return warnings;
  }

  await eachPair(inputs, flags, (pair) =>
    show(pair).catch(async (error: unknown) => {
      if (!(error instanceof DryRun)) throw error;
      if (flags.json) await print(jsonLines([{ ...pair.fields, plan: error.plan }]));
      return pair.warnings;
    }),
  );
  if (flags.headings !== undefined && explained.length > 1) await print(sideBySide(explained));
}
