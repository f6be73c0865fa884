import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createMcpServer } from "../../mcp/server.js";
import { inWorkspace, type WorkspaceFlags } from "./open.js";

/** A client ends the session by closing standard input. */
export function mcp(flags: WorkspaceFlags): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    const session = serveStdio(() => createMcpServer(workspace));
    await finished(process.stdin);
    await session.close();
  });
}
