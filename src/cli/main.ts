#!/usr/bin/env node
import { createProgram } from "./program.js";

// A reader that has had enough, such as `head`, is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  console.error(`tenkay: cannot write the output: ${error.message}`);
  process.exit(1);
});

await createProgram().parseAsync();
