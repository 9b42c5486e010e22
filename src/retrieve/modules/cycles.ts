/** The sets of two or more nodes in which each reaches every other. There are few nodes, so each is simply walked from. */
export function findCycles(successors: readonly (readonly number[])[]): number[][] {
  const reached = successors.map((first) => {
    const seen = new Set(first);
    for (const node of seen) for (const next of successors[node]) seen.add(next);
    return seen;
  });
  return reached
    .map((seen, node) => [...seen].filter((other) => reached[other].has(node)).sort((a, b) => a - b))
    .filter((cycle, node) => cycle.length > 1 && cycle[0] === node);
}
