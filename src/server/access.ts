import { timingSafeEqual } from "node:crypto";
import { BlockList, isIP, isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { sha256 } from "../hash.js";
import { ServerError } from "./errors.js";

export interface Access {
  host: string;
  token?: string;
  allowedHosts: readonly string[];
}

const SHORTEST_TOKEN = 16;
const COOKIE_SECONDS = 30 * 86_400;

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

const isLoopback = (host: string): boolean =>
  host === "localhost" || (isIP(host) !== 0 && loopback.check(host, isIPv6(host) ? "ipv6" : "ipv4"));

/** As it is written in an address. */
export const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host.toLowerCase());

/** A further name means that a proxy lets others in, which is as open as listening to them. */
export function checkAccess({ host, token, allowedHosts }: Access): void {
  const open = [host, ...allowedHosts].find((name) => !isLoopback(name));
  if (token === undefined && open !== undefined)
    throw new ServerError(
      "token",
      `other machines can reach ${open || "every address"}, so it needs an access token; give one in TENKAY_TOKEN or with --token`,
    );
  if (token !== undefined && (token.length < SHORTEST_TOKEN || !/^[!-~]+$/.test(token)))
    throw new ServerError(
      "token",
      `the token must have ${SHORTEST_TOKEN} or more ASCII characters and no space; \`openssl rand -hex 16\` makes one`,
    );
}

function ownNames({ host, allowedHosts }: Access): Set<string> {
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address));
  const outer = isLoopback(host) ? [] : [hostname(), ...addresses()];
  return new Set(["localhost", "127.0.0.1", "::1", host, ...outer, ...allowedHosts].map(inUrl));
}

/** Another site can make a browser send requests here, or point its own name at this address. */
export function refuseForeign(access: Access): MiddlewareHandler {
  const names = ownNames(access);
  return (c, next) => {
    const host = c.req.header("host")?.toLowerCase() ?? "";
    if (!names.has(host.replace(/:\d+$/, "")))
      throw new ServerError(
        "foreign",
        "the Host header is not this server's; to use that name, start it with --allow-host",
      );
    const [origin, site] = [c.req.header("origin")?.toLowerCase(), c.req.header("sec-fetch-site")];
    const isOwn = origin === undefined || origin === `http://${host}` || origin === `https://${host}`;
    // A link from elsewhere may open the app, which then asks for its data itself.
    if (!isOwn || (c.req.path.startsWith("/api/") && site?.endsWith("-site")))
      throw new ServerError("foreign", "the request came from another site; use this server's own app, or a script");
    return next();
  };
}

/** A script sends it as a bearer token. A browser opens `/?token=…` once, and keeps a cookie. */
export function requireToken(token: string): MiddlewareHandler {
  const isSame = (given = "", wanted: string): boolean =>
    timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(wanted)));
  // Every port of a host gets its cookies, so each token has a name of its own.
  const [name, pass] = [`tenkay-${sha256(`name ${token}`).slice(0, 8)}`, sha256(`cookie ${token}`)];
  return async (c, next) => {
    const url = new URL(c.req.url);
    if (c.req.method === "GET" && !c.req.path.startsWith("/api/") && isSame(c.req.query("token"), token)) {
      const secure = c.req.header("x-forwarded-proto") === "https";
      setCookie(c, name, pass, { httpOnly: true, sameSite: "Lax", secure, maxAge: COOKIE_SECONDS });
      url.searchParams.delete("token");
      return c.redirect(url.pathname.replace(/^\/+/, "/") + url.search, 303);
    }
    const bearer = /^Bearer (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (isSame(bearer, token) || isSame(getCookie(c, name), pass)) return next();
    c.header("WWW-Authenticate", "Bearer");
    throw new ServerError(
      "token",
      "this server needs its access token; open /?token=TOKEN in a browser, or send Authorization: Bearer TOKEN",
    );
  };
}
