import { skipToken, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { api, ask } from "../api/client.js";
import { modelsQuery } from "../api/queries.js";
import type { Forecast } from "../api/types.js";
import { NoFilings, useReport } from "../filings/use-report.js";
import type { CompanyProps } from "../shell/OfCompany.js";
import { FilingPane } from "../source/FilingPane.js";
import { Split } from "../ui/Split.js";
import { Empty, Loaded, Warnings } from "../ui/states.js";
import { spanIn, useUrl } from "../ui/url.js";
import { Run } from "../work/Run.js";
import { choiceIn, type ForecastChoice, Inputs } from "./Inputs.js";
import { Methods } from "./Methods.js";
import { Passages, weighed } from "./Passages.js";

async function storedForecast(id: string, choice: ForecastChoice): Promise<Forecast | null> {
  const query = { ...choice, previous: choice.previous?.toString(), values: JSON.stringify(choice.values) };
  return (await ask(api.filings[":id"].forecast.$get({ param: { id }, query }))).forecast;
}

function NoForecaster(): ReactNode {
  return (
    <Empty title="No forecaster is on offer">
      <p>A forecaster learns a number, such as volatility, from your own rows. Train one, and serve it:</p>
      <code>tenkay forecast train rows.jsonl --out volatility</code>
      <code>tenkay serve --forecaster volatility</code>
    </Empty>
  );
}

export function ForecastView({ company, heading }: CompanyProps): ReactNode {
  const [url] = useUrl();
  const [filing, filingMenu] = useReport(company, { span: null });
  const models = useQuery(modelsQuery);
  const offered = models.data?.forecasters ?? [];
  const forecaster = offered.find(({ name }) => name === url.forecaster) ?? offered[0];
  const choice = forecaster && choiceIn(url, forecaster);
  const query = useQuery({
    queryKey: ["forecast", filing, choice],
    queryFn: filing && choice ? () => storedForecast(filing, choice) : skipToken,
  });
  const passages = useMemo(() => (query.data ? weighed(query.data, url.shade) : []), [query.data, url.shade]);
  const span = spanIn(url.span);
  const marks = { span: span ?? passages[0]?.span, isPlain: span === null, shades: passages };

  function answer(): ReactNode {
    if (!choice) return <NoForecaster />;
    if (!filing) return <NoFilings />;
    return (
      <Loaded query={query} what="the forecast">
        {(forecast) =>
          forecast ? (
            <>
              <Methods forecast={forecast} />
              <Passages forecast={forecast} passages={passages} />
            </>
          ) : (
            <Run request={{ kind: "forecast", filing, ...choice }} action="Forecast">
              Forecast {choice.target} from this filing, and shade the filing by what mattered.
            </Run>
          )
        }
      </Loaded>
    );
  }

  return (
    <Split source={<FilingPane filing={filing} {...marks} hint="The filing opens here." />}>
      <header className="pane-head">
        <div className="row">
          {heading}
          {filingMenu}
        </div>
        {forecaster && <Inputs key={forecaster.name} offered={offered} forecaster={forecaster} />}
        <Warnings warnings={models.data?.warnings ?? []} />
      </header>
      <div className="scrolls">
        <Loaded query={models} what="the forecasters">
          {answer}
        </Loaded>
      </div>
    </Split>
  );
}
