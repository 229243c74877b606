/** Whether to skip tests because a server program is not installed. In CI that is a failure. */
export function missing(name, found) {
  if (found) return false;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI must run every test.`);
  console.warn(`${name} is not installed, so its tests did not run.`);
  return true;
}
