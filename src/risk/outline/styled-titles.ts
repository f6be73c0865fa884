import { groupBy, share } from "../../collections.js";
import type { Piece } from "./pieces.js";
import { hasFullStop, isBroadCategory, isCategory, isPreamble, isSignpost, isStatement } from "./wording.js";

/** In characters. Anything longer is a paragraph that the filer stresses. */
const LONGEST_TITLE = 1_000;
/** A look with this share of the most statements can be the titles', if it encloses the others. */
const RIVAL_SHARE = 0.25;
/** A look with at most this share of the titles' count is a slip, not a level of its own. */
const SLIP_SHARE = 0.25;
/** What a label counts for beside a statement. Sub-captions are labels as a rule, and titles seldom. */
const LABEL_WEIGHT = 0.2;
/** Where this share of the titles are sentences, a bare topic of a few words in their type is not one of them. */
const [HOUSE_STYLE, LONGEST_TOPIC] = [0.75, 6];

interface Caption extends Piece {
  at: number;
  statement: boolean;
}

/** The pieces in other type that have prose under them, less categories and the introduction. */
function captionsOf(pieces: readonly Piece[]): Caption[] {
  const captions = pieces.flatMap((piece, at) => {
    const next = pieces[at + 1];
    if (!next || piece.look === "" || piece.text.length > LONGEST_TITLE || isSignpost(piece.text)) return [];
    const statement = isStatement(piece.text);
    const opensSubCaption =
      statement &&
      next.look !== piece.look &&
      !isCategory(next.text) &&
      (hasFullStop(piece.text) || !isStatement(next.text));
    const hasBody = next.look === "" ? !isCategory(next.text) : opensSubCaption || next.text.length > LONGEST_TITLE;
    return hasBody ? { ...piece, at, statement } : [];
  });
  const first = captions.findIndex(({ text }) => !isPreamble(text) && !isCategory(text));
  return first < 0 ? [] : captions.slice(first);
}

/** The captions that are set as the titles are. */
function titleGroup(captions: readonly Caption[]): Caption[] {
  const candidates = captions.filter(({ text, runIn }) => runIn || !isCategory(text));
  const groups = [...groupBy(candidates, ({ look, listed }) => `${look} ${listed}`).values()];
  const statements = groups.map((group) => group.filter(({ statement }) => statement).length);
  const weights = groups.map((group, at) => LABEL_WEIGHT * group.length + (1 - LABEL_WEIGHT) * (statements[at] ?? 0));
  const most = weights.reduce((a, b) => Math.max(a, b), 0);
  const heaviest = groups[weights.indexOf(most)] ?? [];
  // Sub-captions can outnumber the titles, but a title comes first, and the two alternate.
  const outer = groups.find(
    (group, at) =>
      (statements[at] ?? 0) >= Math.max(3, RIVAL_SHARE * most) && (group.at(-1)?.at ?? 0) > (heaviest[0]?.at ?? 0),
  );
  return outer && (outer[0]?.at ?? 0) < (heaviest[0]?.at ?? 0) ? outer : heaviest;
}

/** Tells which captions in the titles' own look are titles, and not headings or sub-captions. */
function sameLookTest(
  pieces: readonly Piece[],
  group: readonly Caption[],
  model: Caption,
): (caption: Caption) => boolean {
  const areRunIn = share(group, ({ runIn }) => runIn) > 0.5;
  const areSentences = share(group, ({ statement, text }) => statement && hasFullStop(text)) >= HOUSE_STYLE;
  const areStatements = share(group, ({ statement }) => statement) > 0.5;
  const positions = new Set(group.map(({ at }) => at));
  const headings = pieces.filter(({ text }, at) => positions.has(at + 1) && !positions.has(at) && isCategory(text));
  const headingsAreBroad = headings.every(({ text }) => isBroadCategory(text));
  const headingsDiffer = headings.length > 0 && headings.every(({ look }) => look !== model.look);

  return ({ text, statement, listed, runIn }) => {
    if (listed && !model.listed) return false;
    if (statement) return true;
    if (listed !== model.listed || runIn !== areRunIn) return false;
    if (runIn) return true;
    if (isCategory(text) && headingsDiffer) return true;
    if (isCategory(text)) return !areStatements && !isBroadCategory(text) && headingsAreBroad;
    return !areSentences || hasFullStop(text) || text.split(" ").length > LONGEST_TOPIC;
  };
}

/** Tells which captions in another look are titles: filers forget the italics of one, or change type part of the way. */
function otherLookTest(
  captions: readonly Caption[],
  group: readonly Caption[],
  model: Caption,
): (caption: Caption) => boolean {
  const areRunIn = share(group, ({ runIn }) => runIn) > 0.5;
  const byLook = groupBy(captions, ({ look }) => look);
  const traits = new Set(model.look.split(" "));

  return ({ look, statement, listed, runIn }) => {
    if (!statement || listed !== model.listed || (runIn && !areRunIn)) return false;
    const peers = byLook.get(look) ?? [];
    const isSlip = peers.length <= Math.max(1, SLIP_SHARE * group.length);
    const isApart = (peers[0]?.at ?? 0) > (group.at(-1)?.at ?? 0) || (peers.at(-1)?.at ?? 0) < model.at;
    const own = look.split(" ");
    const isAlike = own.some((trait) => traits.has(trait)) && (own.includes("bold") || !traits.has("bold"));
    return isAlike && (isSlip || isApart);
  };
}

/** The positions of the titles that type sets apart. */
export function styledTitles(pieces: readonly Piece[]): number[] {
  const captions = captionsOf(pieces);
  const group = titleGroup(captions);
  const [model] = group;
  if (!model) return [];
  const [same, other] = [sameLookTest(pieces, group, model), otherLookTest(captions, group, model)];
  return captions.filter((caption) => (caption.look === model.look ? same : other)(caption)).map(({ at }) => at);
}
