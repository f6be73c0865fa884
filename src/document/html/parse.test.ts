import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { page, table } from "../../../test/support/html.js";
import { sourceSpan, styleShare } from "../passage.js";
import { parseDocument } from "../read.js";

const blocksOf = (...body) => parseDocument(page(...body)).parts[0].blocks;
const textOf = (block) => (block.kind === "grid" ? block.rows.map((row) => row.map((cell) => cell.text)) : block.text);
const texts = (...body) => blocksOf(...body).map(textOf);
const places = (grid) => grid.rows.map((row) => row.map(({ text, column, colspan }) => `${text}@${column}+${colspan}`));

describe("text", () => {
  test("fault 12: words are neither split nor joined at tag boundaries", () => {
    expect(texts("<p><b>RIS</b><span>K FACTORS</span></p><p><span>The </span><i>Federal\n   Reserve</i></p>")).toEqual([
      "RISK FACTORS",
      "The Federal Reserve",
    ]);
  });

  test("fault 13: inline XBRL wrappers leave the visible text as it is", () => {
    const html =
      '<p>Debt was $<ix:nonFraction name="a:Debt" scale="9">12.5</ix:nonFraction> billion, of which half is due.</p>';
    expect(texts(html)).toEqual(["Debt was $12.5 billion, of which half is due."]);
  });

  test("hidden text, scripts and the XBRL header are left out", () => {
    const hidden = '<div style="display:none">a</div><script>b</script><style>c</style><ix:header>d</ix:header>';
    expect(texts(hidden, "<p>shown</p>")).toEqual(["shown"]);
  });

  test("one line break stays in a paragraph, and two end it", () => {
    expect(texts("one<br>two<BR>\n<br/>three")).toEqual(["one\ntwo", "three"]);
  });

  test("an unclosed comment at the start does not empty the document", () => {
    expect(texts("<!-- made by hand <p>first</p><p>second</p>")).toEqual(["first", "second"]);
    expect(texts("<!-- open <p>first</p><!-- closed <p>no</p> --><p>second</p>")).toEqual(["first", "second"]);
  });

  test("preformatted text is read as plain text", () => {
    expect(texts("<p>above</p><pre>first  line\nsecond line\n\nR&amp;D</pre>")).toEqual([
      "above",
      "first line\nsecond line",
      "R&D",
    ]);
  });
});

describe("style", () => {
  test("it comes from tags and from CSS, and is inherited", () => {
    const [paragraph] = blocksOf(
      '<div style="font-weight:700;text-align:center">ab<span style="font-weight:400"><i>cd</i></span></div>',
    );
    expect([styleShare(paragraph, "bold"), styleShare(paragraph, "italic"), paragraph.align]).toEqual([
      0.5,
      0.5,
      "center",
    ]);
  });

  test.each([
    ['<p style="margin-left:18pt">x</p>', 18],
    ['<p style="padding:0 0 0 .5in;text-indent:-12pt">x</p>', 24],
    ['<div style="margin-left:10pt"><p style="margin-left:8px">x</p></div>', 16],
    ["<p>&nbsp;&nbsp;<b>&#160;&#160;x</b></p>", 10],
  ])("%s is indented %d points", (html, indent) => {
    expect(blocksOf(html)[0].indent).toBe(indent);
  });

  test("page breaks are counted", () => {
    const blocks = blocksOf(
      '<p>a</p><hr style="page-break-after:always"><p>b</p><p style="page-break-before:always">c</p>',
    );
    expect(blocks.map((block) => block.page)).toEqual([0, 1, 2]);
  });
});

describe("grids", () => {
  test("cells are placed by colspan and rowspan", () => {
    const [grid] = blocksOf(table(["<td rowspan=2>1</td>", "<td colspan=2>2</td>"], ["3", "4"], ["5", "", "6"]));
    expect(places(grid)).toEqual([
      ["1@0+1", "2@1+2"],
      ["3@1+1", "4@2+1"],
      ["5@0+1", "6@2+1"],
    ]);
  });

  test("cells, rows and tables need not be closed", () => {
    expect(texts("<table><tr><td><b>1<td>2<tr><td>3<td>4</table><table><td>5<td>6")).toEqual([
      [
        ["1", "2"],
        ["3", "4"],
      ],
      [["5", "6"]],
    ]);
  });

  test('colspan="376967340" is capped, with a warning', () => {
    const { parts, warnings } = parseDocument(page(table(['<td colspan="376967340">1</td>'], ["2", "3"])));
    expect(places(parts[0].blocks[0])).toEqual([["1@0+1000"], ["2@0+1", "3@1+1"]]);
    expect(warnings).toEqual([expect.stringContaining("colspan")]);
  });

  test("8,207 tables nested 26 deep give each cell once", () => {
    const inner = Array.from({ length: 8207 }, (_, index) => table([`${index}`, "1"]));
    const cells = texts("<table><tr><td>".repeat(25), ...inner, "</td></tr></table>".repeat(25));
    expect(cells).toEqual(inner.map((_, index) => [[`${index}`, "1"]]));
  });
});

describe("properties", () => {
  test("a word's span is its source, whatever entities, tags and spaces come before it", () => {
    const noise = fc.constantFrom(
      " ",
      "\r\n",
      "&nbsp;",
      "&amp; ",
      "&#8217;",
      "&#x1F600;",
      "<b>",
      "</b>",
      "x",
      "AT&T ",
      "&c; ",
      "<br>",
      "é",
    );
    fc.assert(
      fc.property(fc.array(noise), (pieces) => {
        const { source, parts } = parseDocument(page(`<p>${pieces.join("")}1,234</p>`));
        const passage = parts[0].blocks.at(-1);
        const start = source.indexOf("1,234");
        expect(sourceSpan(source, passage, passage.text.indexOf("1,234"))).toEqual([start, start + 5]);
      }),
    );
  });

  test("no tag soup loses or repeats a word", () => {
    const tags = ["p", "div", "table", "tr", "td", "th", "b", "font", "li", "br", "hr", "center", "pre"].flatMap(
      (name) => [`<${name}>`, `</${name}>`],
    );
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...tags), { minLength: 1, maxLength: 40, size: "max" }), (soup) => {
        const words = texts(soup.map((tag, index) => `${tag} w${index} `).join(""))
          .flat(2)
          .join(" ")
          .split(/\s+/);
        expect(words.sort()).toEqual(soup.map((_, index) => `w${index}`).sort());
      }),
      { numRuns: 1000 },
    );
  });
});
