import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { page, submission, table } from "../../test/support/html.js";
import { LIMITS } from "./limits.js";
import { parseDocument, readDocument } from "./read.js";

const texts = (content, options?) =>
  parseDocument(content, options).parts.flatMap((part) => part.blocks.map((block) => block.text));
const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

describe("bytes", () => {
  const html = page("<p>The café’s sales</p>");

  test.each([
    ["UTF-8", Buffer.from(html)],
    ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${html}`)],
    ["UTF-16", Buffer.from(`\ufeff${html}`, "utf16le")],
    ["gzip", gzipSync(html)],
    ["a bare Uint8Array", new TextEncoder().encode(html)],
  ])("%s gives the same text and spans", (_, bytes) => {
    expect(parseDocument(bytes)).toEqual(parseDocument(html));
  });

  test("fault 14: Windows-1252 is read, with spans counted in the decoded text", () => {
    const bytes = (head) => Buffer.from(`<html>${head}<p>The caf\xe9\x92s\xa0sales</p><p>rose</p></html>`, "latin1");
    const declared = parseDocument(bytes('<meta charset="windows-1252">'));
    const [first, second] = declared.parts[0].blocks;
    expect(first.text).toBe("The café’s sales");
    expect(declared.source.slice(...second.span)).toBe("rose");
    expect(texts(bytes(""), { encoding: "windows-1252" })).toEqual(["The café’s sales", "rose"]);
    expect(parseDocument(bytes("")).warnings).toEqual([expect.stringContaining("windows-1252")]);
  });

  test.each(["\r\n", "\r", "\r\r\n"])("the line end %j is one line end", (lineEnd) => {
    expect(texts("one\ntwo\n\nthree".replaceAll("\n", lineEnd))).toEqual(["one\ntwo", "three"]);
  });

  test("a page of 50,000 lines loses none", () => {
    const lines = Array.from({ length: 50_000 }, (_, index) => `line ${index} goes on`).join("\n");
    expect(texts(lines).join("\n")).toBe(lines);
  });

  test("fault 14: a PDF is told by its bytes", () => {
    expect(() => parseDocument(Buffer.from("%PDF-1.7\n1 0 obj"))).toThrow(refusal("binary", /PDF/));
  });
});

describe("refusals", () => {
  const whole = submission("CONFORMED SUBMISSION TYPE: 8-K", ["8-K", "Some text."], ["EX-99", "More text."]);

  test.each([
    ["an empty file", "", "empty", /empty/],
    ["white space", " \r\n", "empty", /empty/],
    ["a page with no text", page("<img src=scan.jpg>"), "empty", /no readable text/],
    ["random bytes", randomBytes(9000), "binary", /binary/],
    ["a zip archive", "PK\x03\x04rest", "binary", /zip/],
    ["half a gzip file", gzipSync(whole).subarray(0, 40), "truncated", /gzip/],
    ["half a page", "<html><body><p>Net sales were", "truncated", /<\/html>/],
    ["a submission cut off before </DOCUMENT>", whole.slice(0, whole.indexOf("More")), "truncated", /<\/DOCUMENT>/],
    [
      "a submission cut between documents",
      whole.slice(0, whole.lastIndexOf("<DOCUMENT>")),
      "truncated",
      /<\/SEC-DOCUMENT>/,
    ],
    ["a submission cut in its header", whole.slice(0, 40), "truncated", /first <DOCUMENT>/],
    ["half a fragment", "<p>Sales:</p><table><tr><td>Pumps</td><td>1,2", "truncated", /<\/table>/],
    ["a block page saved as text", "Request Rate Threshold Exceeded\n\nPlease wait.", "not-a-filing", /ten minutes/],
    ["a submission saved as a page", page("<pre>&lt;SEC-DOCUMENT&gt;</pre>"), "not-a-filing", /Save Link As/],
    ["a rate block", page("<title>SEC.gov | Request Rate Threshold Exceeded</title>"), "not-a-filing", /ten minutes/],
    ["a missing key", '<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>', "not-a-filing", /NoSuchKey/],
    ["deep elements", page("<div>".repeat(LIMITS.elementDepth + 1)), "limit", /elements are nested/],
    ["deep tables", page("<table><tr><td>".repeat(LIMITS.tableDepth + 1)), "limit", /tables are nested/],
    ["a row too wide", page(table(Array(11).fill("<td colspan=1000>1</td>"))), "limit", /colspans/],
  ])("%s", (_, content, code, message) => {
    expect(() => parseDocument(Buffer.from(content))).toThrow(refusal(code, message));
  });

  test.each([
    ["table cells", (count) => page("<table>", "<tr><td>1<td>2".repeat(count / 2))],
    ["paragraphs", (count) => "a\n\n".repeat(count)],
  ])("too many %s", (name, build) => {
    const { passages } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { passages }));
    Object.assign(LIMITS, { passages: 1000 });
    expect(parseDocument(build(1000)).parts).toHaveLength(1);
    expect(() => parseDocument(build(1002))).toThrow(refusal("limit", new RegExp(name)));
  });

  test("a small gzip file that unzips past the size limit", () => {
    const member = gzipSync(Buffer.alloc(LIMITS.bytes / 40, " "));
    expect(() => parseDocument(Buffer.concat(Array(41).fill(member)))).toThrow(refusal("limit", /400 MB/));
  });

  test("a path that does not exist", async () => {
    await expect(readDocument("absent.htm")).rejects.toThrow(refusal("unreadable", /no such file/));
  });
});
