import fc from "fast-check";

fc.configureGlobal({ seed: 10_000 });
