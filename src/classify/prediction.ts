/** A training example that is like the input. */
export interface Neighbour {
  /** A row's `id`, or a file and its page. */
  id: string;
  label: string;
  /** The cosine of their vectors. */
  similarity: number;
}
