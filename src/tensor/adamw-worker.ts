import { parentPort } from "node:worker_threads";
import { applyMove, handedOver, type Move } from "./adamw-kernel.js";

parentPort?.on("message", (moves: Move[]) => {
  moves.forEach(applyMove);
  parentPort?.postMessage(moves, handedOver(moves));
});
