const URL_PASSWORD = /(:\/\/[^\s:/]{0,256}:)[^\s/]{1,1024}@/g;
const QUERY_SECRET = /([?&][\w-]{0,40}(?:password|token|secret|signature|key)=)[^\s&"']+/gi;
// Control characters but for tab and newline, and the marks that reverse text on a screen.
const INVISIBLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Hides the credentials of any URL in the text. */
export function redact(text: string): string {
  return text.replace(URL_PASSWORD, '$1***@').replace(QUERY_SECRET, '$1***');
}

/** Text that is safe to store anywhere and to print on a terminal, cut to about `length` characters. */
export function readable(text: string, length: number): string {
  // Cut only after redacting, or a password might lose the "@" that marks it.
  const clean = redact(text.slice(0, length + 2048)).replace(
    INVISIBLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const kept = clean.length > length ? `${clean.slice(0, length)}… (cut from ${text.length} characters)` : clean;
  return kept.toWellFormed();
}

/** Such as "40,000 letters". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
