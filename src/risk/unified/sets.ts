export interface UnifiedHeading {
  title: string;
  /** What belongs under it, as phrases. A factor goes to the heading with the nearest phrases. */
  topics?: readonly string[];
}

const OPERATIONS = [
  "human error, employee misconduct and fraud",
  "dependence on suppliers, vendors and other third parties",
  "natural disasters or catastrophic events that disrupt our facilities",
];
const TECHNOLOGY = [
  "cyberattacks, security breaches and loss of confidential data",
  "an information security or cybersecurity incident",
  "failures and outages of information technology systems and networks",
];
const LAW = [
  "government regulation, new laws and the cost of compliance",
  "litigation, legal proceedings, claims and investigations",
  "privacy and data protection laws",
  "anti-corruption, sanctions, money laundering and export control laws",
];
const STRATEGY = [
  "intense competition and loss of market share",
  "acquisitions, divestitures, joint ventures and their integration",
  "failure to execute our strategy or manage growth",
  "damage to our reputation or brand",
  "failure to innovate and develop new products and services",
];
const OUTSIDE = [
  "global and regional economic conditions",
  "recession and inflation",
  "risks of doing business in foreign countries",
  "political events, war and terrorism",
  "tariffs and trade disputes",
  "pandemics and public health crises",
  "climate change",
];
const PEOPLE = ["failure to attract and retain key personnel and skilled employees"];
const ACCOUNTS = ["changes in accounting standards and estimates", "internal control over financial reporting"];
const SHARES = [
  "the market price of our common stock is volatile",
  "dividends, share repurchases and dilution of stockholders",
  "anti-takeover provisions, our bylaws and the voting control of principal stockholders",
];

export const HEADING_SETS = {
  /** The paper's six (§4.6). */
  bank: [
    {
      title: "Credit Risks",
      topics: [
        "borrowers default on loans, causing charge-offs and nonperforming assets",
        "our allowance for credit losses may be inadequate",
        "concentration of the loan portfolio and the value of collateral",
        "counterparty credit risk",
      ],
    },
    {
      title: "Market, Interest Rate, and Liquidity Risks",
      topics: [
        "changes in interest rates reduce net interest income",
        "liquidity, loss of deposits and access to funding and capital",
        "doubt about our ability to continue as a going concern, or a default on our debt",
        "volatile financial markets lower the value of securities and investments",
        "a downgrade of our credit ratings",
        "foreign currency exchange rates",
      ],
    },
    {
      title: "Operational and Technology Risks",
      topics: [...OPERATIONS, ...TECHNOLOGY, "flawed models and risk management"],
    },
    {
      title: "Regulatory and Legal Risks",
      topics: [...LAW, "regulatory capital requirements and supervision", "tax laws"],
    },
    { title: "Strategic and External Risks", topics: [...STRATEGY, ...OUTSIDE] },
    { title: "Other Risks", topics: [...PEOPLE, ...ACCOUNTS, ...SHARES] },
  ],
  general: [
    {
      title: "Business and Strategy",
      topics: [...STRATEGY, "demand for our products, pricing, and dependence on large customers"],
    },
    {
      title: "Operations and Supply",
      topics: [
        ...OPERATIONS,
        "manufacturing problems, product defects and recalls",
        "the cost and supply of raw materials, components and energy",
      ],
    },
    {
      title: "Technology and Intellectual Property",
      topics: [...TECHNOLOGY, "protection of our patents and intellectual property, and claims of infringement"],
    },
    { title: "People", topics: [...PEOPLE, "labor unions, strikes and labor costs"] },
    {
      title: "Financial, Liquidity and Tax",
      topics: [
        ...ACCOUNTS,
        "our debt and its covenants",
        "a downgrade of our credit ratings",
        "we have a history of net losses",
        "we need to raise additional capital",
        "substantial doubt about our ability to continue as a going concern",
        "an event of default under our credit agreement",
        "we may have to cease operations or file for bankruptcy",
        "impairment of goodwill, intangible assets and investments",
        "interest rates and foreign currency exchange rates",
        "tax rates and tax liabilities",
        "fluctuations in quarterly operating results",
        "pension obligations",
      ],
    },
    { title: "Legal, Regulatory and Compliance", topics: [...LAW, "environmental, health and safety regulation"] },
    { title: "Economic and External", topics: OUTSIDE },
    { title: "Stock Ownership and Governance", topics: SHARES },
  ],
} satisfies Record<string, UnifiedHeading[]>;
