import type { ReactNode } from "react";
import { capitalised } from "./format.js";

/** Says what is missing, and what to do about it. */
export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div className="state loading" role="status">
      Loading {what}…
    </div>
  );
}

/** The server's messages are written for a terminal: in lower case, with commands between backticks. */
export function Message({ text }: { text: string }): ReactNode {
  const sentence = capitalised(text) + (/[.?!…]$/.test(text) ? "" : ".");
  return Array.from(sentence.matchAll(/`([^`]+)`|[^`]+/g), ({ 0: words, 1: code, index }) =>
    code ? <code key={index}>{code}</code> : words,
  );
}

export function Failure({ title, error, retry }: { title: string; error: Error; retry(): void }): ReactNode {
  return (
    <div className="state" role="alert">
      <strong>{title}</strong>
      <p>
        <Message text={error.message} />
      </p>
      <button type="button" onClick={() => retry()}>
        Try again
      </button>
    </div>
  );
}

/** An action's failure, beside the control that began it. */
export function Problem({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <div className="notice failed" role="alert">
        <p>
          <Message text={error.message} />
        </p>
      </div>
    )
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  return [...new Set(warnings)].map((warning) => (
    <div key={warning} className="notice">
      <p>
        <Message text={warning} />
      </p>
    </div>
  ));
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): void };
  what: string;
  children(data: Data): ReactNode;
}

/** Shows a query's data once it has any. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Failure title={`Could not load ${what}`} error={query.error} retry={query.refetch} />;
  return <Loading what={what} />;
}
