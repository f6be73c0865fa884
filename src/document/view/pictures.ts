import type { Document } from "../types.js";

const DATA_ADDRESS = /^data:image\/(?:png|jpeg|gif);base64,[A-Za-z\d+/=]+$/;
const TYPES: Record<string, string> = { jpg: "jpeg", jpeg: "jpeg", gif: "gif", png: "png" };
const BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Uuencoding is base 64 in another alphabet, with each line's length in its first character. */
function uudecode(text: string): Buffer {
  const sixBits = (line: string, at: number): number => ((line.charCodeAt(at) || 32) - 32) & 63;
  const lines = text.trim().split(/\r?\n/).slice(1, -1);
  return Buffer.concat(
    lines.map((line) => {
      const length = sixBits(line, 0);
      const digits = Array.from({ length: 4 * Math.ceil(length / 3) }, (_, at) => BASE_64[sixBits(line, at + 1)]);
      return Buffer.from(digits.join(""), "base64").subarray(0, length);
    }),
  );
}

/** Finds the pictures that the file itself holds, as `data:` addresses. Any other would need a request, and is null. */
export function pictureFinder({ source, parts }: Document): (address: string) => string | null {
  const attached = new Map(parts.flatMap((part) => (part.format === "binary" ? [[part.filename, part.span]] : [])));
  const decoded = new Map<string, string>();
  return (address) => {
    if (DATA_ADDRESS.test(address)) return address;
    const [span, ending] = [attached.get(address), address.split(".").at(-1)?.toLowerCase() ?? ""];
    if (!span || !Object.hasOwn(TYPES, ending)) return null;
    if (!decoded.has(address))
      decoded.set(address, `data:image/${TYPES[ending]};base64,${uudecode(source.slice(...span)).toString("base64")}`);
    return decoded.get(address) as string;
  };
}
