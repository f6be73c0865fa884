const MOST_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 400;

/** Remembers what a function gave for each short text, since labels repeat from table to table. */
export function memoize<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return read(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_REMEMBERED) results.clear();
      // A label is a slice of its filing, and would keep all of that in memory. Joining makes a copy.
      const copy = ` ${text}`.slice(1);
      result = read(copy);
      results.set(copy, result);
    }
    return result;
  };
}
