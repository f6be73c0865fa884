import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, ask, failedWith } from "../api/client.js";
import { statusQuery } from "../api/queries.js";
import { Dialog } from "../ui/Dialog.js";
import { Problem } from "../ui/states.js";
import { DropZone } from "../work/DropZone.js";
import { JobReport } from "../work/JobReport.js";
import { isActive, startJob, useJobAction, useJobs } from "../work/jobs.js";

interface ContactProps {
  /** Missing if the SEC has not been given one yet. */
  present?: string;
  onSaved(): void;
  onClose(): void;
}

function ContactDialog({ present, onSaved, onClose }: ContactProps): ReactNode {
  const [[contact, setContact], client] = [useState(present ?? ""), useQueryClient()];
  const save = useMutation({
    mutationFn: () => ask(api.contact.$put({ json: { contact } })),
    onSuccess: () => client.invalidateQueries(statusQuery).then(onSaved),
  });
  return (
    <Dialog title="Who is asking?" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <p>The SEC requires an organisation and an email address with every request. The workspace remembers them.</p>
        <input
          required
          aria-label="Organisation and email address"
          placeholder="Acme Capital ops@acme.example"
          value={contact}
          onChange={({ target }) => setContact(target.value)}
        />
        <Problem error={save.error} />
        <div className="row">
          <button type="submit" className="primary" disabled={save.isPending}>
            {present ? "Save" : "Save and follow"}
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function AddFilings(): ReactNode {
  const [text, setText] = useState("");
  const [owner, setOwner] = useState("");
  const [isChanging, setChanging] = useState(false);
  const contact = useQuery(statusQuery).data?.contact;
  const stopChanging = (): void => setChanging(false);
  const start = useJobAction(startJob);
  const jobs = useJobs().filter(({ kind }) => kind === "add" || kind === "add-files");
  const needsContact = failedWith(start.error, "contact");
  const follow = (): void =>
    start.mutate({ kind: "add", targets: text.match(/[^\s,]+/g) ?? [] }, { onSuccess: () => setText("") });

  return (
    <section className="card" aria-label="Add filings">
      <header>
        <h2 className="grows">Add filings</h2>
        {contact && (
          <button type="button" className="compact quiet" title={contact} onClick={() => setChanging(true)}>
            Change the SEC contact
          </button>
        )}
        {contact && isChanging && <ContactDialog present={contact} onSaved={stopChanging} onClose={stopChanging} />}
      </header>
      <div className="stack padded">
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            follow();
          }}
        >
          <input
            required
            pattern=".*[^\s,].*"
            className="grows"
            aria-label="Tickers, CIKs or accession numbers"
            placeholder="Tickers, CIKs or accession numbers"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <button type="submit" className="primary" disabled={start.isPending}>
            Follow on EDGAR
          </button>
        </form>
        {needsContact ? <ContactDialog onSaved={follow} onClose={start.reset} /> : <Problem error={start.error} />}
        <DropZone
          what="HTML, text or PDF filings"
          requestFor={(uploads) => ({ kind: "add-files", uploads, company: owner.trim() || undefined })}
        />
        <label className="field small">
          Files that name no company belong to
          <input
            className="compact grows"
            placeholder="A name or ticker (optional)"
            value={owner}
            onChange={({ target }) => setOwner(target.value)}
          />
        </label>
        {jobs.map((job, at) => (at === 0 || isActive(job)) && <JobReport key={job.id} job={job} />)}
      </div>
    </section>
  );
}
