/** Every way of forecasting that is run. Those that are not baselines use the encoder. */
export const METHODS = {
  copy: { title: "Previous value", readsText: false, isBaseline: true },
  linear: { title: "Linear", readsText: false, isBaseline: true },
  svr: { title: "Support vectors", readsText: false, isBaseline: true },
  "company-mean": { title: "Linear with company mean", readsText: false, isBaseline: true },
  "tf-idf": { title: "TF-IDF", readsText: true, isBaseline: true },
  log1p: { title: "LOG1P, all words", readsText: true, isBaseline: true },
  "log1p-list": { title: "LOG1P, listed words", readsText: true, isBaseline: true },
  fetilda: { title: "FETILDA", readsText: true, isBaseline: false },
  blend: { title: "FETILDA and TF-IDF", readsText: true, isBaseline: false },
} as const;

export type Method = keyof typeof METHODS;
export type ByMethod<Value> = Partial<Record<Method, Value>>;

/** In the table's order. */
export const methodsIn = (values: ByMethod<unknown>): Method[] =>
  (Object.keys(METHODS) as Method[]).filter((method) => values[method] !== undefined);
