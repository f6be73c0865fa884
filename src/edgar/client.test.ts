import { describe, expect, test } from "vitest";
import { hasCorpus } from "../../scripts/corpus.js";
import { answer, CONTACT, recorded, serve } from "../../test/support/edgar.js";
import { emptyFolder } from "../../test/support/folders.js";
import { openDatabase } from "../workspace/database/open.js";
import { gateOf } from "../workspace/edgar-access.js";
import { fetchByAccession, fetchSubmission } from "./archives.js";
import { EdgarClient } from "./client.js";
import { fetchCompany, fetchTickers } from "./companies.js";
import { fetchLatest } from "./feed.js";
import { indexesAfter } from "./indexes.js";
import { isWanted, USUAL_FORMS } from "./listing.js";

const api = (name) => recorded(`edgar-api/${name}`);
const BLOCK_PAGE = "<!DOCTYPE html><html><head><title>SEC.gov | Request Rate Threshold Exceeded</title></head></html>";
const QUICK = { spacing: 1, firstRetry: 1, block: 400, silence: 500 };
const text = (body) => body.toString();

async function clientOf(routes, patience = QUICK, folder = emptyFolder()) {
  const server = await serve(routes);
  const connect = async () =>
    new EdgarClient(gateOf(await openDatabase(folder)), { contact: CONTACT, edgarUrl: server.url, patience });
  return { ...server, connect, client: await connect() };
}

test("two clients of a workspace stay under ten requests a second together, and say who asks", async () => {
  const { client, connect, requests } = await clientOf({ "/a": "a" }, {});
  await Promise.all(
    [client, await connect()].flatMap((one) => Array.from({ length: 8 }, () => one.get("www", "/a", text))),
  );
  expect(Math.min(...requests.slice(10).map(({ at }, index) => at - requests[index].at))).toBeGreaterThan(1000);
  expect(requests[0].agent).toContain(CONTACT);
});

test.each([
  ["403 with its page", answer(403, BLOCK_PAGE), 400],
  ["200 with its page", answer(200, BLOCK_PAGE), 400],
  ["429 with Retry-After", answer(429, "", { "Retry-After": "1" }), 1000],
])("fault 34: a block as %s pauses every client", async (_, block, pause) => {
  const { client, connect, requests } = await clientOf({ "/a": [block, "a"], "/b": "b" });
  const other = await connect();
  const blocked = new Promise((onNotice) => Object.assign(client.options, { onNotice }));
  const results = [client.get("www", "/a", text), blocked.then(() => other.get("www", "/b", text))];
  expect(await Promise.all(results)).toEqual(["a", "b"]);
  expect(Math.min(...requests.slice(1).map(({ at }) => at)) - requests[0].at).toBeGreaterThanOrEqual(pause);
});

test("a block that does not lift, a server that fails and one that falls silent each end in an error", async () => {
  const { client, requests } = await clientOf({
    "/blocked": answer(429, "", { "Retry-After": "0" }),
    "/down": answer(502),
    "/slow": [() => {}, "late"],
  });
  await expect(client.get("www", "/blocked", text)).rejects.toMatchObject({ code: "blocked" });
  await expect(client.get("www", "/down", text)).rejects.toThrow(
    /down could not be fetched \(it answered 502\); try again later/,
  );
  expect(requests.filter(({ path }) => path === "/down")).toHaveLength(5);
  expect(await client.get("www", "/slow", text)).toBe("late");
});

test.each([undefined, "Test Capital", "Tést test@example.com", "a@example.com\r\nX-Other: 1"])(
  "the contact %j is refused before any request",
  (contact) => {
    expect(() => new EdgarClient(null, { contact })).toThrow(/email address/);
  },
);

describe.runIf(hasCorpus)("on recorded responses", () => {
  const APPLE = "0000320193";

  test("an undeclared tool is told to give a contact, and does not wait or try again", async () => {
    const page = api("error-undeclared-automated-tool.html")
      .toString()
      .replace(/<title>.*<\/title>/, "<title>Request Rate Threshold Exceeded</title>");
    const { client, requests } = await clientOf({
      "/a": answer(403, page),
      "/b": answer(403, api("error-403-missing-index.xml")),
    });
    await expect(client.get("www", "/a", text)).rejects.toMatchObject({ code: "contact" });
    await expect(client.get("www", "/b", text)).rejects.toMatchObject({ code: "missing" });
    expect(requests).toHaveLength(2);
  });

  test("tickers are found with their share classes", async () => {
    const tickers = await fetchTickers(
      (await clientOf({ "/files/company_tickers.json": api("company-tickers.json") })).client,
    );
    expect([tickers.get("AAPL"), tickers.get("BRK-B")]).toEqual([APPLE, "0001067983"]);
  });

  test("fault 32: older pages are read when, and only when, the dates need them", async () => {
    const { client, requests } = await clientOf({
      [`/submissions/CIK${APPLE}.json`]: api("aapl-submissions.json"),
      [`/submissions/CIK${APPLE}-submissions-001.json`]: api("aapl-submissions-001.json"),
    });
    const { profile, filings } = await fetchCompany(client, APPLE, "2022-01-01");
    expect(profile).toMatchObject({ name: "Apple Inc.", tickers: ["AAPL"], sic: "3571" });
    // Seven quarters, each with a release and a report.
    expect(filings.filter((filing) => isWanted(filing, USUAL_FORMS))).toHaveLength(14);
    expect(requests).toHaveLength(1);
    const all = (await fetchCompany(client, APPLE, "1990-01-01")).filings.filter((filing) =>
      isWanted(filing, ["10-K"]),
    );
    expect(all.at(-1)).toMatchObject({ form: "10-K", filed: "1994-12-13" });
    expect(all.map(({ form }) => form)).toEqual(expect.arrayContaining(["10-K405", "10-K/A"]));
    await expect(fetchCompany(client, "0000000001", "")).rejects.toThrow("EDGAR has no company with the CIK 1");
  });

  test("fault 34: an error page, an empty body, another filing or half of one is never taken for the filing", async () => {
    const whole = recorded("8-K/aapl-8-k-2024-02-01.txt");
    const accession = /\d{10}-\d\d-\d{6}/.exec(whole)[0];
    const faults = [
      api("error-503-latest-filings.html"),
      "",
      recorded("8-K/aapl-8-k-2019-03-01.txt"),
      whole.subarray(0, 50_000),
    ];
    const { client } = await clientOf({ [`/Archives/edgar/data/320193/${accession}.txt`]: [...faults, whole] });
    expect((await fetchSubmission(client, { cik: APPLE, accession })).equals(whole)).toBe(true);
  });

  test("an agent's accession number is looked up in the indexes", async () => {
    const accession = "0000950131-93-000021";
    const filing = `<SEC-DOCUMENT>${accession}.txt\n</SEC-DOCUMENT>`;
    const { client } = await clientOf({
      "/Archives/edgar/full-index/1993/QTR4/master.idx": api("quarterly-master-index-1993-q4.idx")
        .toString()
        .replace("0000950131-94-000021", accession),
      [`/Archives/edgar/data/29082/${accession}.txt`]: filing,
    });
    expect(text(await fetchByAccession(client, accession))).toBe(filing);
    await expect(fetchByAccession(client, "0000950131-93-999999")).rejects.toThrow(/indexes have no filing/);
  });

  test("the feed is paged until it is old enough or ends, with times in their own zone", async () => {
    const pages = { 0: api("latest-filings-atom-page1.xml"), 100: api("latest-filings-atom-page2.xml") };
    const feed = (response, { url }) => {
      const page = pages[/start=(\d+)/.exec(url)[1]];
      response.writeHead(page ? 200 : 503).end(page ?? api("error-503-latest-filings.html"));
    };
    const { client, requests } = await clientOf({ "/cgi-bin/browse-edgar": feed });
    const recent = await fetchLatest(client, "8-K", Date.parse("2026-01-12T16:00:00Z"));
    expect(recent[0]).toEqual({
      cik: "0002074440",
      accession: "0002074440-26-000002",
      form: "13F-HR",
      filed: "2026-01-12",
      items: [],
      updated: Date.parse("2026-01-12T16:27:39Z"),
    });
    expect(requests).toHaveLength(1);
    const all = await fetchLatest(client, "8-K", 0);
    expect(all.length).toBeGreaterThan(190);
    expect(
      all.filter(({ cik, accession, form, items }) => !cik || !accession || (form === "8-K" && items.length === 0)),
    ).toEqual([]);
  });

  test("a short gap is caught up from the daily indexes, and a long one from the quarter's", async () => {
    const [listing, daily] = [
      api("daily-index-directory-quarter.json"),
      api("daily-master-index-2018-12-31-excerpt.idx").toString(),
    ];
    const folder = "/Archives/edgar/daily-index/2023/QTR1";
    const { client } = await clientOf({
      [`${folder}/index.json`]: listing,
      [`${folder}/master.20230330.idx`]: [api("error-503-latest-filings.html"), daily],
      [`${folder}/master.20230331.idx`]: daily,
      "/Archives/edgar/full-index/2023/QTR1/master.idx": daily.replaceAll("20181231", "2023-03-30"),
    });
    const read = async (after) => {
      const indexes = [];
      for await (const index of indexesAfter(client, after, "2023-04-02")) indexes.push(index);
      return indexes;
    };
    const short = await read("2023-03-29");
    expect(short.map(({ through }) => through)).toEqual(["2023-03-30", "2023-03-31"]);
    expect(short[0].filings[3]).toEqual({
      cik: "0001000694",
      accession: "0001144204-18-066755",
      form: "8-K",
      filed: "2018-12-31",
      items: [],
    });
    expect((await read("2023-01-02")).map(({ through }) => through)).toEqual([
      "2023-03-29",
      "2023-03-30",
      "2023-03-31",
    ]);
  });
});

test("fault 35: an 8-K is passed over only on Items that can be trusted", () => {
  const wanted = (filed, ...items) => isWanted({ form: "8-K", filed, items }, USUAL_FORMS);
  expect([
    wanted("2024-01-01", "2.02", "9.01"),
    wanted("2024-01-01"),
    wanted("2006-01-01", "8.01"),
    wanted("2024-01-01", "8.01"),
  ]).toEqual([true, true, true, false]);
});
