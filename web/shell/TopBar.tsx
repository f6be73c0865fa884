import { type ReactNode, useRef, useState } from "react";
import { NavLink, useMatch, useNavigate } from "react-router";
import { IconButton } from "../ui/Icon.js";
import { useKeys } from "../ui/keys.js";
import { urlOf, useUrl } from "../ui/url.js";
import { Activity } from "../work/Activity.js";
import { KeysDialog } from "./KeysDialog.js";
import { useTheme } from "./theme.js";

const VIEWS = {
  Home: "/",
  Segments: "/segments",
  Compare: "/compare",
  Risk: "/risk",
  Forecast: "/forecast",
  Pages: "/pages",
};

function SearchBox(): ReactNode {
  const [input, navigate, [url]] = [useRef<HTMLInputElement>(null), useNavigate(), useUrl()];
  const asked = useMatch("/search") ? url.q : "";
  useKeys({ "/": () => input.current?.select() });
  return (
    <search>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          navigate(urlOf("/search", { q: input.current?.value.trim() }));
        }}
      >
        <input
          ref={input}
          key={asked}
          type="search"
          aria-label="Search the filings"
          placeholder="Search the filings"
          defaultValue={asked}
        />
      </form>
    </search>
  );
}

export function TopBar(): ReactNode {
  const [isDark, switchTheme] = useTheme();
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ "?": () => setShowsKeys(true) });
  return (
    <header className="top-bar">
      <a className="skip" href="#view">
        Skip to the view
      </a>
      <span className="brand">
        <img src="/favicon.svg" alt="" width={22} height={22} />
        Tenkay
      </span>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([name, path]) => (
          <NavLink key={path} className="tab" to={path}>
            {name}
          </NavLink>
        ))}
      </nav>
      <SearchBox />
      <Activity />
      <IconButton icon="keys" label="Keys" onClick={() => setShowsKeys(true)} />
      <IconButton icon={isDark ? "sun" : "moon"} label={isDark ? "Light theme" : "Dark theme"} onClick={switchTheme} />
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </header>
  );
}
