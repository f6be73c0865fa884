import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { modelsQuery } from "../api/queries.js";
import { Menu } from "../ui/Choice.js";
import { DropZone } from "../work/DropZone.js";
import { JobReport } from "../work/JobReport.js";
import { useJobs } from "../work/jobs.js";

/** Sends files to a classifier, if the server has one. */
export function SortFiles(): ReactNode {
  const names = useQuery(modelsQuery).data?.classifiers.map(({ name }) => name) ?? [];
  const [chosen, choose] = useState<string>();
  const [classifier, job] = [chosen ?? names[0], useJobs().find(({ kind }) => kind === "sort")];
  return (
    classifier && (
      <>
        {names.length > 1 && (
          <Menu label="Classifier" options={names.map((name) => [name, name])} value={classifier} onChange={choose} />
        )}
        <DropZone what="PDFs or scans to sort" requestFor={(uploads) => ({ kind: "sort", classifier, uploads })} />
        {job && <JobReport job={job} />}
      </>
    )
  );
}
