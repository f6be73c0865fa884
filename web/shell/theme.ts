import { useLayoutEffect, useSyncExternalStore } from "react";
import { useStored } from "../ui/use-stored.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

function onSystemChange(notify: () => void): () => void {
  DARK.addEventListener("change", notify);
  return () => DARK.removeEventListener("change", notify);
}

/** Follows the system until the user chooses. Gives whether it is dark, and a way to switch. */
export function useTheme(): [boolean, () => void] {
  const system = useSyncExternalStore(onSystemChange, () => (DARK.matches ? "dark" : "light"));
  const [chosen, choose] = useStored("theme");
  const theme = chosen ?? system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme === "dark", () => choose(theme === "dark" ? "light" : "dark")];
}
