/** A training example that is like the input. */
export interface Neighbour {
  /** A row's `id`, or a file and its page. */
  id: string;
  label: string;
  /** The cosine of their vectors. */
  similarity: number;
}

export interface Prediction {
  label: string;
  /** The label's probability, calibrated on the validation examples. */
  confidence: number;
  probabilities: Record<string, number>;
  /** Higher is stranger. */
  novelty: number;
  /** Whether its novelty is above the threshold. Null for a classifier that Tenkay did not train. */
  unfamiliar: boolean | null;
  /** The most alike first. */
  nearest: Neighbour[];
}
