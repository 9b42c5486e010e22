// "Did you mean": the names that are closest to one that was not found.

/** Best first: the same but for case and separators, then a few typing errors away, then containing or contained. */
export function nearest(wanted: string, names: Iterable<string>, limit: number): string[] {
  const target = fold(wanted);
  if (!target) return [];
  const allowed = Math.min(3, Math.floor(target.length / 3));
  const scored: [score: number, name: string][] = [];
  for (const name of names) {
    const folded = fold(name);
    const edits = editDistance(target, folded, allowed);
    if (edits <= allowed) scored.push([edits, name]);
    else if (target.length >= 3 && folded.includes(target)) scored.push([4 - target.length / folded.length, name]);
    else if (folded.length * 2 >= target.length && target.includes(folded))
      scored.push([4.5 - folded.length / target.length, name]);
  }
  scored.sort((a, b) => a[0] - b[0] || (a[1] < b[1] ? -1 : 1));
  return scored.slice(0, limit).map(([, name]) => name);
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}

/** Insertions, deletions, changes and swaps of neighbours. Any result above `limit` only means "too far". */
export function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      let cost = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) cost = Math.min(cost, beforeLast[j - 2] + 1);
      row.push(cost);
      least = Math.min(least, cost);
    }
    if (least > limit) return limit + 1;
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}
