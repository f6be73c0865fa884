import { openPromise } from "yauzl";
import type { StoredTensor } from "../../tensor/stored.js";
import { ModelError } from "../errors.js";
import { damaged, ModelFile } from "./files.js";
import { PickleReader } from "./pickle.js";
import { ALLOWED_GLOBALS, type ByteRange, locateTensors, readStateDict } from "./state-dict.js";

/** The pickle holds only names and shapes: about 150 bytes a tensor. */
const MAX_PICKLE_BYTES = 8 * 2 ** 20;
const MAX_ZIP_ENTRIES = 50_000;
const ZIP_SIGNATURE = "PK\x03\x04";
/** The number 0x1950a86a20f9469cfc6c, as the legacy container's first pickle spells it. */
const LEGACY_SIGNATURE = Buffer.from("6cfc9c46f9206aa85019", "hex");
const SIGNATURE_SEARCH_BYTES = 32;
/** In the legacy container, each storage begins with its number of elements. */
const COUNT_BYTES = 8;

function bigEndianError(path: string): ModelError {
  return new ModelError("unsupported", `${path} was saved on a big-endian machine; use a copy saved as safetensors`);
}

/** Where each entry's bytes lie, by its name below the archive's one top folder. */
async function listZip(path: string): Promise<Map<string, ByteRange>> {
  const zip = await openPromise(path, { autoClose: false });
  try {
    if (zip.entryCount > MAX_ZIP_ENTRIES) throw new Error(`it has more than ${MAX_ZIP_ENTRIES} entries`);
    const ranges = new Map<string, ByteRange>();
    for await (const entry of zip.eachEntry()) {
      if (entry.compressionMethod !== 0)
        throw new ModelError(
          "unsupported",
          `${path} is compressed, which torch.save never does; use the original file`,
        );
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      ranges.set(entry.fileName.replace(/^[^/]*\//, ""), { start: fileDataStart, length: entry.uncompressedSize });
    }
    return ranges;
  } finally {
    zip.close();
  }
}

/** Since PyTorch 1.6: an uncompressed zip of `data.pkl`, and `data/KEY` for each storage. */
async function readZipContainer(file: ModelFile): Promise<Map<string, StoredTensor>> {
  const entries = await listZip(file.path).catch((error: Error) => {
    throw error instanceof ModelError
      ? error
      : damaged(file.path, `it is truncated or its zip is broken (${error.message})`);
  });
  const readEntry = (name: string): Buffer | undefined => {
    const range = entries.get(name);
    return range && file.read(range.start, Math.min(range.length, MAX_PICKLE_BYTES));
  };
  if (readEntry("byteorder")?.toString() === "big") throw bigEndianError(file.path);
  const pickle = readEntry("data.pkl");
  if (!pickle) throw damaged(file.path, "its zip has no data.pkl");
  const views = readStateDict(file.path, new PickleReader(file.path, pickle, ALLOWED_GLOBALS).read());
  const storages = [...entries].filter(([name]) => name.startsWith("data/"));
  return locateTensors(file, views, new Map(storages.map(([name, range]) => [name.slice("data/".length), range])));
}

/** Before that: five pickles in a row, then the storages in the order that the last one gives. */
function readLegacyContainer(file: ModelFile): Map<string, StoredTensor> {
  const reader = new PickleReader(file.path, file.read(0, Math.min(file.size, MAX_PICKLE_BYTES)), ALLOWED_GLOBALS);
  const [_signature, _version, machine, root, keys] = Array.from({ length: 5 }, () => reader.read());
  if (machine instanceof Map && machine.get("little_endian") === false) throw bigEndianError(file.path);
  const views = readStateDict(file.path, root);
  const storages = new Map([...views.values()].map(({ storage }) => [storage.key, storage]));
  if (!Array.isArray(keys) || keys.length !== storages.size) throw damaged(file.path, "its list of storages is wrong");

  const ranges = new Map<string, ByteRange>();
  let position = reader.position;
  for (const key of keys) {
    const storage = storages.get(key);
    if (!storage || Number(file.read(position, COUNT_BYTES).readBigUInt64LE()) !== storage.length)
      throw damaged(file.path, "its storages are not those that it lists");
    const range = { start: position + COUNT_BYTES, length: storage.length * storage.elementBytes };
    ranges.set(key, range);
    position = range.start + range.length;
  }
  return locateTensors(file, views, ranges);
}

/** Finds the tensors of a state dict that `torch.save` wrote, without reading their values. */
export async function readPytorch(path: string): Promise<Map<string, StoredTensor>> {
  const file = new ModelFile(path);
  const head = file.read(0, SIGNATURE_SEARCH_BYTES);
  if (head.toString("latin1").startsWith(ZIP_SIGNATURE)) return readZipContainer(file);
  if (head.includes(LEGACY_SIGNATURE)) return readLegacyContainer(file);
  throw damaged(path, "it is not a file that torch.save writes");
}
