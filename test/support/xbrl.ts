/** A context for 2024. `members` maps axes to members. */
export const context = (id: string, members: Record<string, string> = {}) =>
  `<xbrli:context id="${id}"><xbrli:entity><xbrli:segment>${Object.entries(members)
    .map(([axis, member]) => `<xbrldi:explicitMember dimension="${axis}">${member}</xbrldi:explicitMember>`)
    .join("")}</xbrli:segment></xbrli:entity><xbrli:period><xbrli:startDate>2024-01-01</xbrli:startDate>` +
  "<xbrli:endDate>2024-12-31</xbrli:endDate></xbrli:period></xbrli:context>";

/** The header, with a unit called `usd`. */
export const xbrlHeader = (...content: string[]) =>
  `<ix:header>${content.join("")}<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit></ix:header>`;

export const fact = (contextId: string, text: string, attributes = 'format="ixt:num-dot-decimal" scale="6"') =>
  `<ix:nonFraction name="us-gaap:Revenues" contextRef="${contextId}" unitRef="usd" ${attributes}>${text}</ix:nonFraction>`;
