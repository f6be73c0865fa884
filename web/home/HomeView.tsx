import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { statusQuery } from "../api/queries.js";
import { AddFilings } from "./AddFilings.js";
import { Companies } from "./Companies.js";
import { LatestFilings } from "./LatestFilings.js";
import { NeedsReview } from "./NeedsReview.js";
import "./home.css";

export function HomeView(): ReactNode {
  const isDemo = useQuery(statusQuery).data?.demo;
  return (
    <div className="scrolls">
      <title>Tenkay</title>
      <h1 className="unseen">Home</h1>
      <div className="home">
        {isDemo && (
          <p className="welcome">
            <strong>These are example filings of fictional companies.</strong>{" "}
            <Link to="/segments">Open their segments</Link>, and click any figure to see where its filing prints it. For
            a workspace of your own, run <code>tenkay serve</code>.
          </p>
        )}
        <div className="stack">
          <AddFilings />
          <Companies />
        </div>
        <div className="stack">
          <NeedsReview />
          <LatestFilings />
        </div>
      </div>
    </div>
  );
}
