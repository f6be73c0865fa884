import { WorkspaceError } from "../errors.js";
import type { News } from "./watch.js";

const TIMEOUT_MILLISECONDS = 30_000;

/** Posts each piece of news as JSON. The address may hold a secret, so messages give only its host. */
export function webhook(address: string): (news: News) => Promise<void> {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username) {
    throw new WorkspaceError(
      "input",
      "the webhook's address must begin with http:// or https://, and hold no user name",
    );
  }
  return async (news) => {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(news) };
    // A redirect would turn the POST into a GET, and lose the news.
    const response = await fetch(url, {
      ...request,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    }).catch(() => null);
    await response?.body?.cancel();
    if (!response?.ok)
      throw new Error(
        `the webhook at ${url.host} ${response ? `answered ${response.status}` : "could not be reached"}`,
      );
  };
}
