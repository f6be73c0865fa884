import type { ReactNode } from "react";
import { Link, Route, Routes, useLocation } from "react-router";
import { CompareView } from "../compare/CompareView.js";
import { FilingView } from "../filings/FilingView.js";
import { SearchView } from "../filings/SearchView.js";
import { ForecastView } from "../forecast/ForecastView.js";
import { HomeView } from "../home/HomeView.js";
import { PagesView } from "../pages/PagesView.js";
import { RiskView } from "../risk/RiskView.js";
import { SegmentsView } from "../segments/SegmentsView.js";
import { Empty } from "../ui/states.js";
import { Boundary } from "./Boundary.js";
import { OfCompany } from "./OfCompany.js";
import { TopBar } from "./TopBar.js";
import "./shell.css";

function NotFound(): ReactNode {
  return (
    <Empty title="There is no such page">
      <title>Not found · Tenkay</title>
      <Link to="/">Go to Home</Link>
    </Empty>
  );
}

export function App(): ReactNode {
  return (
    <div className="app">
      <TopBar />
      <main id="view" tabIndex={-1}>
        <Boundary key={useLocation().pathname}>
          <Routes>
            <Route index element={<HomeView />} />
            <Route path="segments/:company?" element={<OfCompany view="segments" show={SegmentsView} />} />
            <Route path="risk/:company?" element={<OfCompany view="risk" show={RiskView} />} />
            <Route path="forecast/:company?" element={<OfCompany view="forecast" show={ForecastView} />} />
            <Route path="compare" element={<CompareView />} />
            <Route path="pages" element={<PagesView />} />
            <Route path="search" element={<SearchView />} />
            <Route path="filings/:filing" element={<FilingView />} />
            <Route path="*" element={<NotFound />} />
          </Routes>
        </Boundary>
      </main>
    </div>
  );
}
