import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { statusQuery } from "../api/queries.js";
import type { JobOf } from "../api/types.js";
import { Problem } from "../ui/states.js";
import { useUrl } from "../ui/url.js";
import { JobReport } from "../work/JobReport.js";
import { startJob, useJobAction, useJobFor } from "../work/jobs.js";
import { Downloads } from "../work/Run.js";
import { Words } from "./Words.js";

function requestOf(text: string, labels: string): JobOf<"explain">["request"] {
  const named = labels.split(",").flatMap((label) => label.trim() || []);
  return { kind: "explain", text: text.trim(), labels: named.length > 0 ? named : undefined };
}

export function ExplainBox(): ReactNode {
  const [url, setUrl] = useUrl();
  const [text, setText] = useState(url.text ?? "");
  const [labels, setLabels] = useState(url.labels ?? "");
  const [job, start] = [useJobFor(requestOf(url.text ?? "", url.labels ?? "")), useJobAction(startJob)];
  const longest = useQuery(statusQuery).data?.limits.sentence;
  return (
    <>
      <form
        className="stack padded"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate(requestOf(text, labels), { onSuccess: () => setUrl({ text, labels }, { replace: true }) });
        }}
      >
        <textarea
          required
          rows={3}
          maxLength={longest}
          aria-label="Sentence"
          placeholder="Type or paste a sentence. Each word is weighed, or only what you mark, as in: a {strong|weak} quarter."
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <div className="row">
          <input
            className="grows"
            aria-label="Labels"
            placeholder="Your own labels, with commas, in place of sentiment"
            value={labels}
            onChange={({ target }) => setLabels(target.value)}
          />
          <button type="submit" className="primary" disabled={start.isPending}>
            Explain
          </button>
        </div>
        <Downloads needs={["explain"]} />
        <Problem error={start.error} />
        {job && !job.result && <JobReport job={job} />}
      </form>
      {job?.result && <Words explanation={job.result} />}
    </>
  );
}
