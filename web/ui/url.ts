import { useCallback, useMemo } from "react";
import { useLocation, useNavigate } from "react-router";

export type UrlValues = Record<string, string | number | null | undefined>;
export type UrlState = Record<string, string | undefined>;
export type SetUrl = (changes: UrlValues, options?: { replace?: boolean }) => void;

/** Leaves out what is null, undefined or empty. */
export function urlOf(path: string, parameters: UrlValues = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  return given.length > 0
    ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
    : path;
}

const stateOf = (search: string): UrlState => Object.fromEntries(new URLSearchParams(search));

/** A view's state lives in its address. Moving a selection should `replace`, so that Back leaves the view. */
export function useUrl(): [UrlState, SetUrl] {
  const [{ search }, navigate] = [useLocation(), useNavigate()];
  const set = useCallback<SetUrl>(
    // The window's address is read, because React's can be a key press behind.
    (changes, options) => navigate(urlOf(location.pathname, { ...stateOf(location.search), ...changes }), options),
    [navigate],
  );
  return [useMemo(() => stateOf(search), [search]), set];
}

export const spanText = (span: readonly number[] | null | undefined): string | undefined => span?.join("-");

export function spanIn(text: string | undefined): [number, number] | null {
  const [, start, end] = text?.match(/^(\d+)-(\d+)$/) ?? [];
  return start && end ? [Number(start), Number(end)] : null;
}
