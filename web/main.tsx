import "./styles/index.css";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";
import { App } from "./shell/App.js";

// The server is often on this machine, where being offline does not matter and a failure is not a passing one.
const client = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

// A file that misses its drop zone would replace the app.
for (const type of ["dragover", "drop"])
  addEventListener(
    type,
    (event) => (event as DragEvent).dataTransfer?.types.includes("Files") && event.preventDefault(),
  );

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={client}>
    {/* A selection lives in the address, and must have moved before the next key is read. */}
    <BrowserRouter useTransitions={false}>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
