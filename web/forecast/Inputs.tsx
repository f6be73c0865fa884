import type { ReactNode } from "react";
import type { JobOf, Models } from "../api/types.js";
import { Menu } from "../ui/Choice.js";
import { type UrlState, useUrl } from "../ui/url.js";

type Forecaster = Models["forecasters"][number];
export type ForecastChoice = Omit<JobOf<"forecast">["request"], "kind" | "filing">;

const ITEMS = [
  ["", "The whole filing"],
  ["7", "Items 7 and 7A"],
  ["1A", "Item 1A"],
] as const;
const parameterOf = (feature: string): string => `value.${feature}`;
const numberIn = (text = ""): number | undefined => (text && Number.isFinite(Number(text)) ? Number(text) : undefined);

export function choiceIn(url: UrlState, { name, targets, features, item }: Forecaster): ForecastChoice {
  const given = features.map((feature) => [feature, numberIn(url[parameterOf(feature)])]);
  return {
    forecaster: name,
    target: targets.find((target) => target === url.target) ?? targets[0],
    item: item ? undefined : (url.item as ForecastChoice["item"]),
    previous: numberIn(url.previous),
    values: Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  };
}

function NumberField({ label, parameter }: { label: string; parameter: string }): ReactNode {
  const [url, setUrl] = useUrl();
  return (
    <label className="field">
      {label}
      <input
        type="number"
        step="any"
        className="short"
        placeholder="unknown"
        defaultValue={url[parameter]}
        onChange={({ target }) => setUrl({ [parameter]: target.value }, { replace: true })}
      />
    </label>
  );
}

export function Inputs({ offered, forecaster }: { offered: Forecaster[]; forecaster: Forecaster }): ReactNode {
  const [url, setUrl] = useUrl();
  const { name, targets, features, item } = forecaster;
  return (
    <div className="row wraps">
      <Menu
        label="Forecaster"
        options={offered.map((one) => [one.name, one.name])}
        value={name}
        onChange={(other) => setUrl({ forecaster: other, span: null })}
      />
      {targets.length > 1 && (
        <Menu
          label="Target"
          options={targets.map((target) => [target, target])}
          value={choiceIn(url, forecaster).target ?? ""}
          onChange={(target) => setUrl({ target })}
        />
      )}
      {!item && (
        <Menu
          label="Text to read"
          options={ITEMS}
          value={url.item ?? ""}
          onChange={(id) => setUrl({ item: id, span: null })}
        />
      )}
      <NumberField label="Previous value" parameter="previous" />
      {features.map((feature) => (
        <NumberField key={feature} label={feature} parameter={parameterOf(feature)} />
      ))}
    </div>
  );
}
