import { expect, test } from "vitest";
import { objects, tenkay } from "../../test/support/command.js";
import { tiny } from "../../test/support/models.js";
import { createZeroShot } from "../classify/zero-shot.js";
import { sum } from "../learn/vectors.js";
import { createExplainer } from "./explainer.js";
import { phrasingOf } from "./phrases.js";

const valuesIn = ({ attributions }) => attributions.map(({ value }) => value);

test.each([
  ["a leading {AI|} {lending|} marketplace.", [0, 0], "a leading marketplace."],
  ["a leading {AI|} {lending} marketplace.", [0, 1], "a leading lending marketplace."],
  ["{Very|} {strong|weak} sales {today| }.", [0, 0, 0], "weak sales."],
  ["\\{a\\} {b\\|c|d}", [1], "{a} b|c"],
  ["It fell -5% in mid-2020.", [1, 1, 0, 1, 1], "It fell in mid-2020."],
  ["Sales rose 3.5%, to $1,200.", [1, 0, 0, 1, 1], "Sales, to $1,200."],
])("%s as %j", (template, coalition, text) => {
  const { phrases, textOf } = phrasingOf(template);
  expect([phrases.length, textOf(coalition)]).toEqual([coalition.length, text]);
});

test.each([
  ["a {b|c", /the \{ at character 3/],
  ["a {b|c|d}", /the \{ at character 3/],
  ["a b}", /the \} at character 4/],
  [" . ", /no words/],
])("%s is refused", (template, message) => {
  expect(() => phrasingOf(template)).toThrow(message);
});

test("zero-shot attributions are the paper's formula over the model's own outputs", async () => {
  const options = { model: tiny("bart"), labels: ["net", "loss", "sales"] };
  const texts = ["the fell", "the net fell", "the rose", "the net rose"];
  const [none, first, second, both] = (await (await createZeroShot(options)).label(texts)).map(({ loss }) => loss);
  const explainer = await createExplainer(options);
  const { outputs, evaluations } = await explainer.explain("{the|the} {net|} {rose|fell}", {
    difference: ["LOSS", "net"],
  });
  const expected = [0, (first - none + both - second) / 2, (second - none + both - first) / 2];
  expect(valuesIn(outputs[1])).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  expect(evaluations).toBe(4);
  expect(outputs[3].label).toBe("loss − net");
  expect(valuesIn(outputs[3])[2]).toBeCloseTo(valuesIn(outputs[1])[2] - valuesIn(outputs[0])[2], 9);
  await expect(explainer.explain("net", { difference: ["net", "gain"] })).rejects.toThrow(
    /two of the labels net, loss/,
  );
});

test.each([
  ["roberta", "sentiment"],
  ["bert", expect.any(String)],
])("the command explains %s by word, and samples a long text", (kind, label) => {
  const text = "the net sales rose and the loss fell as of the profit";
  const [{ outputs, exact }] = objects(tenkay("explain", text, "--model", tiny(kind), "--budget", "100", "--json"));
  expect([exact, outputs[0].label]).toEqual([false, label]);
  expect(outputs[0].attributions.map(({ feature }) => feature)).toEqual(text.split(" "));
  for (const output of outputs) expect(sum(valuesIn(output))).toBeCloseTo(output.value - output.baseline, 9);
  expect(tenkay("explain", "{net|} sales", "--model", tiny(kind)).stdout).toMatch(
    /Baseline {2}sales\n[\s\S]*\nnet +[█░]/,
  );
});
