import { expect, test } from "vitest";
import { difference, Reference, wholeGradient } from "../../../test/support/parity.js";
import { readFloats } from "../../models/checkpoint/floats.js";
import { Scope } from "../../models/layers/scope.js";
import { joinRows, rowsOf } from "../../models/passes.js";
import { Weights } from "../../models/weights.js";
import { differentiate } from "../../tensor/backward.js";
import { compileGradients, GradientSums } from "../../tensor/gradient-sums.js";
import { Inputs } from "../../tensor/inputs.js";
import { scalar } from "../../tensor/tensor.js";
import { Head } from "./head.js";
import { attentionHead } from "./network.js";

const reference = new Reference("test/fixtures/references/fetilda.safetensors");
const steps = rowsOf(reference.floats("chunks"), 15);
const texts = Array.from(reference.floats("lengths"), (chunks, text) => ({
  chunks,
  vectors: () => joinRows(steps.filter((_, row) => row % 3 === text).slice(0, chunks)),
  numbers: [...rowsOf(reference.floats("numbers"), 3)[text]],
  target: reference.floats("targets")[text],
}));

test.each(["whole", "divided"])(
  "the head's outputs and gradients are PyTorch's, with the pooled vector %s",
  async (kind) => {
    const shape = { width: 4, numbers: 2, dividesByChunks: kind === "divided" };
    const head = new Head(shape);
    head.weights = Object.fromEntries(reference.under("weight.").map(([name, tensor]) => [name, readFloats(tensor)]));
    const readings = await head.read(texts);
    expect(
      difference(
        readings.map(({ output }) => output),
        reference.floats(`${kind}.output`),
      ),
    ).toBeLessThan(1e-5);
    for (const [text, expected] of rowsOf(reference.floats(`${kind}.attention`), 3).entries())
      expect(difference(readings[text].attention, expected.subarray(0, texts[text].chunks))).toBeLessThan(1e-5);

    // The same network with no dropout, which PyTorch would draw differently.
    const weights = new Weights("head", new Map(reference.under("weight.")));
    const scaling = { centre: scalar(0), factor: scalar(1), focus: scalar(0) };
    const { loss, vectors } = attentionHead(new Scope(weights, { trains: () => true }), new Inputs(), shape, scaling);
    const [parameters, sums] = [[...weights.held.values()], new GradientSums()];
    const program = await compileGradients({
      output: loss,
      parameters,
      read: differentiate(loss, scalar(1), [vectors]),
    });
    const [chunks] = await program.run(texts, 0, sums);
    const found = { chunks, ...Object.fromEntries(parameters.map((held) => [held.name, wholeGradient(sums, held)])) };
    expect(reference.under(`${kind}.gradient.`)).toHaveLength(13);
    for (const [name, expected] of reference.under(`${kind}.gradient.`))
      expect(difference(found[name], readFloats(expected)), name).toBeLessThan(1e-5);
  },
);
