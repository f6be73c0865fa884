import { expect, test } from "vitest";
import { sidesOf } from "./labels.js";

test("a name goes where it covers no dot and no other name, or is left out", () => {
  const at = (x: number, y: number) => ({ x, y, length: 60 });
  expect(sidesOf([at(100, 50), at(150, 55), at(100, 90)], 0)).toEqual(["end", "start", "start"]);
  expect(sidesOf([at(100, 50), at(150, 55)], 40)).toEqual([null, "start"]);
});
