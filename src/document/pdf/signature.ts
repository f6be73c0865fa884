const SIGNATURES = [
  ["pdf", /^(?:\xef\xbb\xbf)?\s*%PDF-/],
  ["image", /^(?:\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+])/],
] as const;

export type PagedFormat = (typeof SIGNATURES)[number][0];

/** Null for anything but a PDF, PNG, JPEG or TIFF. */
export function pagedFormatOf(bytes: Uint8Array): PagedFormat | null {
  const opening = String.fromCharCode(...bytes.subarray(0, 1024));
  return SIGNATURES.find(([, signature]) => signature.test(opening))?.[0] ?? null;
}
