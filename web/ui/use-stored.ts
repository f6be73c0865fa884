import { useState } from "react";

/** A preference that this browser remembers. */
export function useStored(name: string): [string | null, (value: string) => void] {
  const key = `tenkay.${name}`;
  const [value, setValue] = useState(() => localStorage.getItem(key));
  return [
    value,
    (next) => {
      localStorage.setItem(key, next);
      setValue(next);
    },
  ];
}
