import { useQuery } from "@tanstack/react-query";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import { api, ask } from "../api/client.js";
import { statusQuery } from "../api/queries.js";
import type { Job, JobRequest } from "../api/types.js";
import { inFull } from "../ui/format.js";
import { Problem } from "../ui/states.js";
import { startJob, useJobAction } from "./jobs.js";
import { Progress } from "./Progress.js";

interface Props {
  what: string;
  /** The job that is to use the uploads. */
  requestFor(uploads: string[]): JobRequest;
}

/** Uploads files, one at a time, and starts a job on them. */
export function DropZone({ what, requestFor }: Props): ReactNode {
  const { uploadBytes = Infinity, batch = Infinity } = useQuery(statusQuery).data?.limits ?? {};
  const limit = `${inFull(uploadBytes / 1e6)} MB`;
  const [progress, setProgress] = useState({ activity: "", done: 0, total: 0 });
  const [isOver, setOver] = useState(false);
  const abort = useRef(new AbortController());

  const send = useJobAction(async (files: File[]): Promise<Job> => {
    const large = files.find(({ size }) => size > uploadBytes);
    if (large) throw new Error(`“${large.name}” is over the limit of ${limit}; gzip it, or use \`tenkay add\``);
    if (files.length > batch) throw new Error(`that is over ${batch} files; drop fewer, or use \`tenkay add\``);
    abort.current = new AbortController();
    const uploads: string[] = [];
    for (const body of files) {
      setProgress({ activity: `sending ${body.name}`, done: uploads.length, total: files.length });
      const init = { body, signal: abort.current.signal };
      const options = { init, headers: { "Content-Type": "application/octet-stream" } };
      uploads.push((await ask(api.uploads.$post({ query: { name: body.name } }, options))).id);
    }
    return startJob(requestFor(uploads));
  });

  function take(files: FileList | null): void {
    if (files?.length) send.mutate([...files]);
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  }
  function cancel(): void {
    abort.current.abort();
    send.reset();
  }

  if (send.isPending) return <Progress label="Upload" progress={progress} onCancel={cancel} />;
  return (
    <>
      <label className="drop-zone" data-over={isOver} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
        <input type="file" className="unseen" multiple value="" onChange={({ target }) => take(target.files)} />
        <span>
          Drop {what} here, or <u>choose files</u>
        </span>
        {uploadBytes < Infinity && <span className="small">Up to {limit} each</span>}
      </label>
      <Problem error={send.error} />
    </>
  );
}
