import type { Batch } from "../../models/architectures/types.js";
import { ModelError } from "../../models/errors.js";
import { Scope } from "../../models/layers/scope.js";
import type { Model } from "../../models/model.js";
import { inPasses } from "../../models/passes.js";
import { Weights } from "../../models/weights.js";
import { Inputs } from "../../tensor/inputs.js";
import { compile } from "../../tensor/program.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Tokens } from "./network.js";
import { SEQUENCE_LENGTH, UNKNOWN_WORD } from "./vocabulary.js";

const TOKENS_PER_PASS = 512;

/**
 * A frozen encoder's last states for each masked header, where SPot used ELMo's. The encoder sees its own mask token
 * for `<UNK>`. `headers` holds positions in `vocabulary`.
 */
export async function contextualTokens(
  { architecture, tokenizer, tensors, provenance }: Model,
  vocabulary: readonly string[],
  headers: readonly Int32Array[],
  options: RuntimeOptions,
): Promise<Tokens[]> {
  const { maskId } = tokenizer;
  if (maskId === null) throw new ModelError("unsupported", `${provenance.name} has no mask token; choose an encoder`);
  const spelled = await tokenizer.tokenize(vocabulary.map((word) => ` ${word}`));
  const pieces = spelled.map(({ ids }, word) => (vocabulary[word] === UNKNOWN_WORD ? [maskId] : [...ids]));
  const room = Math.min(SEQUENCE_LENGTH, architecture.maxTokens) - tokenizer.sequence(new Int32Array()).ids.length;
  // Masking makes many headers the same, and each is encoded once.
  const distinct = new Map(
    headers.map((words) => {
      const ids = [...words].flatMap((word) => pieces[word] as number[]).slice(-room);
      return [words.join(), { ...tokenizer.sequence(Int32Array.from(ids)), vectors: new Float32Array() }];
    }),
  );

  const { states } = architecture.encode(new Scope(new Weights(provenance.name, tensors)), new Inputs<Batch>());
  const program = await compile<Batch>([states.at(-1) as Tensor], options);
  try {
    for (const pass of inPasses([...distinct.values()], TOKENS_PER_PASS)) {
      const [rows] = (await program.run(pass)) as [Float32Array];
      let end = 0;
      for (const sequence of pass) {
        sequence.vectors = rows.slice(end, end + sequence.ids.length * architecture.width);
        end += sequence.vectors.length;
      }
    }
  } finally {
    await program.release();
  }
  return headers.map((words) => distinct.get(words.join()) as Tokens);
}
