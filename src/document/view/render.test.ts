import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusFiles, hasCorpus } from "../../../scripts/corpus.js";
import { elementsOf, runsIn, textAt } from "../../../test/support/rendering.js";
import { readTables } from "../../tables/read.js";
import { passagesOf, sourceSpan } from "../passage.js";
import { parseDocument, readDocument } from "../read.js";
import { renderDocument } from "./render.js";

const documentOf = (body) => parseDocument(`<html><body><p>Start</p>${body}</table></body></html>`);
const rendered = (body) => renderDocument(documentOf(body));
const cssOf = (html) => /<style>(.*?)<\/style>/s.exec(html)[1];
const visible = (text) => text.replace(/\s/g, "");
const submission = (...documents) =>
  documents
    .map(([type, name, text]) => `<DOCUMENT>\n<TYPE>${type}\n<FILENAME>${name}\n<TEXT>\n${text}\n</TEXT>\n</DOCUMENT>`)
    .join("\n");

const ADDRESS = "https://outside.example/x";
const STYLES = [
  `background:url(${ADDRESS})`,
  `background:u\\72l(${ADDRESS})`,
  `background:u&#114;l(${ADDRESS})`,
  `background:image-set('x' 1x)`,
  `list-style:URL( x )`,
  `color:rgb(url(x))`,
  `color:red}*{background:url(x)`,
  `font-family:'</style><script>go()</script>'`,
  "color:red/*",
  "position:fixed",
  "color:red",
];
const attribute = fc
  .tuple(
    fc.constantFrom(..."onload onerror href src srcset srcdoc background action style class alt id data-s".split(" ")),
    fc.constantFrom(ADDRESS, "javascript:go()", '"><script>go()</script>', "data:image/svg+xml;base64,AAAA", ...STYLES),
    fc.constantFrom('"', "'", ""),
  )
  .map(([name, value, quote]) => ` ${name}=${quote}${value}${quote}`);
const tagName = fc.constantFrom(
  ..."script style iframe object embed svg math form input button meta base link a img video x-r".split(" "),
  ..."noscript template textarea xmp title section p div table td pre FONT".split(" "),
);
const piece = fc.oneof(
  fc
    .tuple(tagName, fc.array(attribute, { maxLength: 3 }), fc.constantFrom(">", "/>", ""))
    .map((tag) => `<${tag.flat().join("")}`),
  tagName.map((name) => `</${name}>`),
  fc.constantFrom(...STYLES).map((style) => `<style>@import "${ADDRESS}"; p{${style}} td{${style}}</style>`),
  fc.constantFrom("<!--", "-->", "<![CDATA[", "]]>", "<?", "&lt;script&gt;", "<", ">", '"', "\0"),
  fc.string(),
);

test("whatever the markup, nothing that runs, fetches, submits or navigates is left", () => {
  const TAGS = /^(?:html|head|meta|title|style|body|section|x-r|a|img|p|div|table|td|pre|font|[biusa]|hr|br)$/;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const html = rendered(pieces.join(""));
      const elements = elementsOf(html);
      expect(elements.filter(({ name }) => !TAGS.test(name))).toEqual([]);
      for (const once of ["meta", "style", "section"])
        expect(elements.filter(({ name }) => name === once)).toHaveLength(1);
      for (const { name, attribs } of elements)
        for (const key of Object.keys(attribs))
          expect(`${name} ${key}`).toMatch(
            / (?:class|alt)$|^x-r data-[se]$|^html lang$|^meta charset$|^section data-part$/,
          );
      expect(cssOf(html)).not.toMatch(/url|image-set|@import|fixed|[\\<]|\/\*/i);
    }),
    { numRuns: 400 },
  );
});

test("whatever the entities, line ends and tags, the runs at a word's span spell that word", () => {
  const words = fc.constantFrom(
    ..."Net 1,250 (3.4) AT&amp;T R&D &#8212; &#x24;5 caf&eacute; &#151;x &lt;b&gt; é 𝒜 &#x1D49C;z &bogus; a&b".split(
      " ",
    ),
  );
  const gaps = fc.constantFrom(
    " ",
    "\r\n",
    "\r",
    "\n\t ",
    "&nbsp;",
    "&#160; ",
    "<br>",
    " <b>",
    "</b> ",
    "<p>",
    "<td>",
    " <!-- x -->",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(words, gaps), { maxLength: 30 }), (pairs) => {
      const document = documentOf(pairs.flat().join(""));
      const runs = runsIn(renderDocument(document));
      expect(runs.every(({ start }, at) => at === 0 || start >= runs[at - 1].end)).toBe(true);
      for (const passage of document.parts[0].blocks.flatMap(passagesOf))
        for (const { 0: word, index } of passage.text.matchAll(/\S+/g))
          expect(textAt(runs, sourceSpan(document.source, passage, index, index + word.length))).toBe(word);
    }),
    { numRuns: 300 },
  );
});

test("an entity with no semicolon does not shift the text after it", () => {
  const document = documentOf("<p>$&nbsp125</p>");
  const at = document.source.indexOf("125");
  expect(textAt(runsIn(renderDocument(document)), [at, at + 3])).toBe("125");
});

test("the look is kept: attributes, styles, and plain rules within their own document", () => {
  const html = rendered(
    `<style>@media print{p{color:red}} body .n, td{text-align:right}</style><table width="90%"><tr bgcolor=#CCEEFF>
     <td class=n colspan=2 style="font-family:&quot;Times New Roman&quot;;color:rgb(0,0,255);cursor:wait">1</td>`,
  );
  expect(html).toContain('<table width="90%"><tr bgcolor="#CCEEFF">');
  expect(html).toContain('<td class="f-n s0" colspan="2">');
  expect(cssOf(html)).toContain('.s0{font-family:"Times New Roman";color:rgb(0,0,255)}');
  expect(cssOf(html)).toContain('@layer filing{[data-part="0"] :is(.body .f-n, td){text-align:right}}');
});

test("a submission's documents are kept apart, and its own pictures are shown", () => {
  const html = renderDocument(
    parseDocument(
      submission(
        ["8-K", "a.htm", '<p><img src="logo.gif"><img src="other.gif"><table><tr><td><b>Never closed'],
        ["GRAPHIC", "logo.gif", "begin 644 logo.gif\n&1TE&.#EA\n`\nend"],
        ["EX-99.1", "b.txt", "<TABLE>\n<S>      <C>\nPumps\t1,250\n</TABLE>"],
      ),
    ),
  );
  expect(html).toContain('</table></b></section><section data-part="2">');
  expect(cssOf(html)).toContain(`.s0{content:url(data:image/gif;base64,${btoa("GIF89a")})`);
  expect(html).toContain('<img class="s0" alt=""><img alt="">');
  expect(
    html
      .split('<pre class="plain">')[1]
      .replace(/<[^>]+>/g, "")
      .trim(),
  ).toBe("Pumps   1,250");
});

test("EDGAR's marks in preformatted text are not taken for a table or for striking out", () => {
  const names = elementsOf(rendered("<pre><TABLE><CAPTION>\n<S>  <C>\nPumps   12\n</pre>")).map(({ name }) => name);
  expect(names.filter((name) => ["table", "caption", "s"].includes(name))).toEqual([]);
});

const examples = ["quillmere", "brindlewick"].flatMap((company) =>
  readdirSync(`examples/${company}`).map((name) => `examples/${company}/${name}`),
);
const real = hasCorpus ? corpusFiles().filter(({ form }) => form?.startsWith("EX-99")) : [];

test.each([...examples, ...real.filter((_, at) => at % 8 === 0).map(({ path }) => path)])(
  "every number of the tables is found at its span in %s",
  async (path) => {
    const document = await readDocument(path);
    const runs = runsIn(renderDocument(document));
    const cells = readTables(document).flatMap(({ cells }) => cells.filter(({ printed }) => printed !== 0));
    const shown = cells.map(({ span }) => Number(visible(textAt(runs, span)).replace(/[^\d.]|\.$/g, "")));
    expect(runs.length).toBeGreaterThan(0);
    expect(shown).toEqual(cells.map(({ printed }) => Math.abs(printed)));
  },
);
