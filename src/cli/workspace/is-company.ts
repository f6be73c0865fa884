import { existsSync } from "node:fs";

const LIKE_A_PATH = /[\\/]|\.(?:x?html?|txt|nc|gz|pdf)$/i;

/** What is on the disk, or is spelled like a file, is a file. */
export const isCompany = (input: string): boolean => !LIKE_A_PATH.test(input) && !existsSync(input);
