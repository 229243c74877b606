/** Runs a batch. Where `attempt` answers undefined, it is tried again on each half, in turn. */
export async function halving<Item, Result>(
  items: Item[],
  attempt: (some: Item[]) => Promise<Result[] | undefined>,
): Promise<Result[]> {
  const results = await attempt(items);
  if (results) return results;
  const half = items.length >> 1;
  const first = await halving(items.slice(0, half), attempt);
  return [...first, ...(await halving(items.slice(half), attempt))];
}
