import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLine } from "./json.js";

test("the pieces join up to what JSON.stringify gives", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.integer({ min: 490, max: 510 }), (fields, length) => {
      const object = { ...fields, tables: [fields, { title: null, cells: Array(length).fill({ row: ["a"] }) }] };
      expect([...jsonLine(object)].join("")).toBe(`${JSON.stringify(object)}\n`);
    }),
  );
});
