export const SEEDED = { seed: 20270102, numRuns: 300 };

export function recordingLogger() {
  const lines = [];
  const log = (level) => (fields, message) => lines.push({ level, message, ...fields });
  return { lines, info: log('info'), warn: log('warn'), error: log('error') };
}
