import { expect, test } from "vitest";
import { hasCorpus } from "../scripts/corpus.js";
import { addDays, newYorkDate } from "../src/document/dates.js";
import { parseDocument } from "../src/document/read.js";
import { archivePath } from "../src/edgar/listing.js";
import { openDatabase } from "../src/workspace/database/open.js";
import { objects, tenkayAsync as tenkay } from "./support/command.js";
import { answer, CONTACT, recorded, serve } from "./support/edgar.js";
import {
  cik,
  edgarListing,
  FEED,
  feed,
  OTHER_NEWS,
  RELEASES,
  SUBMISSIONS,
  submissions,
} from "./support/followed-company.js";

async function edgarWith(...listed) {
  const server = await edgarListing(...listed);
  const downloads = () => server.requests.map(({ path }) => path).filter((path) => path.endsWith(".txt"));
  const run = (...args) => tenkay(...args, "--edgar-url", server.url);
  return { ...server, downloads, run, add: (...args) => run("add", ...args, "--since", "2025", "--contact", CONTACT) };
}

test("`add TICKER`, then `segments TICKER`: the contact is asked for once, and nothing is fetched twice", async () => {
  const { run, add, requests, downloads } = await edgarWith(RELEASES[0], OTHER_NEWS, RELEASES[1]);
  expect(await run("add", "QLMR")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/SEC requires a name and an email address.*--contact/),
  });
  expect(requests).toEqual([]);

  expect(await add("qlmr", "NOPE")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/NOPE: .*no such ticker.*\n2 filings added, 1 failed/),
  });
  expect((await run("add", String(Number(cik)), RELEASES[0].accession)).stderr).toBe(
    "0 filings added, 3 already stored\n",
  );
  expect(downloads()).toEqual([RELEASES[0].path, RELEASES[1].path]);

  expect((await tenkay("segments", "QLMR")).stdout).toMatch(
    /Revenue \(USD millions\)\n(?:.*\n){2}Motion Control +business .* 226\.3 p +234\.0 p +[-\d.]+%\n/,
  );
  const [{ file, figures }] = objects(await tenkay("segments", "QLMR", "--json", "--as-of", "2025-08-27"));
  const latest = figures.findLast(({ segment, series }) => segment === "Motion Control" && series.metric === "Revenue");
  expect({ file, ...latest }).toMatchObject({
    file: "QLMR",
    metric: "Net sales",
    value: 226_300_000,
    sources: [{ publicAt: "2025-05-29T11:02:14Z" }],
  });
  expect(RELEASES[0].text.slice(...latest.span)).toBe("226.3");
});

test("watch tells what a new release changed, again after a webhook fails, and then never again", async () => {
  const { run, add, routes, url, requests, downloads } = await edgarWith(RELEASES[0]);
  await add("QLMR");
  Object.assign(routes, { [FEED]: feed(RELEASES[1], OTHER_NEWS, RELEASES[0]), "/hook": [answer(500), "thanks"] });
  const watch = (...args) => run("watch", "--once", "--webhook", `${url}/hook`, ...args);

  expect(await watch()).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/new +Revenue +Motion Control +3m 2025-08-02 +234,000,000/),
    stderr: expect.stringMatching(/webhook at 127.0.0.1:\d+ answered 500/),
  });
  const [news] = objects(await watch("--json"));
  expect(news).toMatchObject({
    company: { tickers: ["QLMR"] },
    filing: { cover: { accession: RELEASES[1].accession } },
  });
  expect(await watch()).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(requests.filter(({ path }) => path === "/hook").map(({ body }) => JSON.parse(body))).toEqual([news, news]);
  expect(downloads()).toEqual([RELEASES[0].path, RELEASES[1].path]);
});

test("a filing that is listed before it can be fetched is tried again, and a removed one stays removed", async () => {
  const { run, add, routes } = await edgarWith(RELEASES[0]);
  await add("QLMR");
  const [, late, next] = RELEASES;
  const news = async () => objects(await run("watch", "--once", "--json")).map(({ filing }) => filing.cover.accession);
  Object.assign(routes, { [FEED]: [feed(next, late), feed(next)], [late.path]: [answer(404), late.text] });
  expect(await news()).toEqual([next.accession]);
  await tenkay("remove", next.accession);
  expect(await news()).toEqual([late.accession]);
  expect(objects(await tenkay("list", "QLMR", "--json"))).toHaveLength(2);
});

test("after days away, watch catches up from the indexes", async () => {
  const { run, add, routes, downloads } = await edgarWith(RELEASES[0]);
  await add("QLMR");
  const day = addDays(newYorkDate(Date.now()), -3);
  await (await openDatabase(process.env.TENKAY_WORKSPACE))
    .updateTable("followed")
    .set({ indexed_through: addDays(day, -1) })
    .execute();
  const [folder, name] = [
    `/Archives/edgar/daily-index/${day.slice(0, 4)}/QTR${Math.ceil(day.slice(5, 7) / 3)}`,
    `master.${day.replaceAll("-", "")}.idx`,
  ];
  const rows = [OTHER_NEWS, RELEASES[1]].map(
    (filing) => `${Number(cik)}|QUILLMERE|8-K|${filing.filed}|${archivePath(filing)}`,
  );
  Object.assign(routes, {
    [SUBMISSIONS]: submissions(RELEASES[0], OTHER_NEWS, RELEASES[1]),
    [`${folder}/index.json`]: JSON.stringify({ directory: { item: [{ name }] } }),
    [`${folder}/${name}`]: ["CIK|Company Name|Form Type|Date Filed|File Name", ...rows].join("\n"),
  });
  expect(objects(await run("watch", "--once", "--json")).map(({ filing }) => filing.cover.accession)).toEqual([
    RELEASES[1].accession,
  ]);
  delete routes[`${folder}/${name}`];
  expect(await run("watch", "--once")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(downloads()).toHaveLength(2);
});

test.runIf(hasCorpus)(
  "fault 33: from Apple's recorded lists, a filing takes its time from its own header",
  async () => {
    const text = recorded("8-K/aapl-8-k-2011-01-18.txt");
    const { cover } = parseDocument(text);
    const only = (name) => {
      const json = JSON.parse(recorded(`edgar-api/${name}.json`));
      const columns = json.filings?.recent ?? json;
      columns.form = columns.form.map((form, row) => (columns.accessionNumber[row] === cover.accession ? form : "4"));
      return JSON.stringify(json);
    };
    const { url } = await serve({
      "/files/company_tickers.json": recorded("edgar-api/company-tickers.json"),
      "/submissions/CIK0000320193.json": only("aapl-submissions"),
      "/submissions/CIK0000320193-submissions-001.json": only("aapl-submissions-001"),
      [archivePath(cover)]: [
        answer(429, "", { "Retry-After": "1" }),
        recorded("edgar-api/error-503-latest-filings.html"),
        text,
      ],
    });
    const run = await tenkay("add", "AAPL", "--since", "2011", "--edgar-url", url, "--contact", CONTACT, "--json");
    expect(run.stderr).toMatch(/blocked this address.*waiting 1 s\n1 filing added\n/);
    const hour = Number(/ACCEPTANCE-DATETIME>20110118(\d\d)/.exec(text)[1]);
    expect(new Date(objects(run)[0].cover.publicAt).getUTCHours()).toBe(hour + 5);
    expect((await tenkay("segments", "AAPL")).stdout).toMatch(/Americas +\w+ .* 9,218 p/);
  },
);
