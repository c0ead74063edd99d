/** Lets the server send the right colours with the first paint. */
export const THEME_COOKIE = "flowscope-theme";
/** Lets the server name a screen's requests, which hold the time zone, before the screen's scripts have run. */
export const ZONE_COOKIE = "flowscope-zone";

const YEAR_IN_SECONDS = 365 * 24 * 3600;

export function rememberPreference(cookie: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${cookie}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}
