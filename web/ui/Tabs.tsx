import type { ReactNode } from "react";

interface Props<Name extends string> {
  label: string;
  tabs: Record<Name, string>;
  current: Name | null;
  onChange(tab: Name): void;
  children?: ReactNode;
}

/** The tab that an address names, or else the first. */
export function tabIn<Name extends string>(tabs: Record<Name, string>, asked: string | undefined): Name {
  return (asked !== undefined && Object.hasOwn(tabs, asked) ? asked : Object.keys(tabs)[0]) as Name;
}

export function Tabs<Name extends string>({ label, tabs, current, onChange, children }: Props<Name>): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {(Object.keys(tabs) as Name[]).map((name) => (
        <button
          key={name}
          type="button"
          className="tab"
          aria-current={name === current || undefined}
          onClick={() => onChange(name)}
        >
          {tabs[name]}
        </button>
      ))}
      <span className="grows" />
      {children}
    </nav>
  );
}
