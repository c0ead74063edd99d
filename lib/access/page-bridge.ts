import type { Claims } from "./group-roles";
import type { Actor, Permission } from "./permissions";

/** The server copies the request's path and query into this header, since a server component cannot see them. */
export const PAGE_PATH_HEADER = "x-flowscope-path";
/** Holds the nonce without which the browser runs no script of this page. */
export const NONCE_HEADER = "x-flowscope-nonce";

export type SignInRefusal =
  "wrong-password" | "throttled" | "disabled" | "unmapped" | "too-many-groups" | "unavailable";
export type SignInResult = { ticket: string } | { refusal: SignInRefusal };

export interface OidcClient {
  wellKnown: string;
  clientId: string;
  clientSecret: string | undefined;
  scope: string;
}

/** All that pages can reach of the server. Next bundles no store, so the server leaves this on `globalThis`. */
export interface PageBridge {
  demo: boolean;
  /** From `--name`. */
  deploymentName: string | undefined;
  offersOidc: boolean;
  secureCookies: boolean;
  signInSeconds: number;
  cookiePrefix(): string;
  cookieSecret(): string;
  authenticate(headers: Headers): Promise<Actor | null>;
  ticketHolder(ticket: string): Promise<Actor | null>;
  recordRefusal(actor: Actor, permission: Permission): Promise<void>;
  hasAdmin(): Promise<boolean>;
  /** Null while the provider cannot be reached. */
  oidcClient(): Promise<OidcClient | null>;
  signInWithPassword(attempt: { email: string; password: string; address: string }): Promise<SignInResult>;
  signInWithClaims(claims: Claims): Promise<SignInResult>;
  signOut(ticket: string): Promise<void>;
  warn(event: string, cause: string): void;
}

const holder = globalThis as { flowscopePageBridge?: PageBridge };

export function setPageBridge(bridge: PageBridge): void {
  holder.flowscopePageBridge = bridge;
}

export function pageBridge(): PageBridge {
  if (!holder.flowscopePageBridge) throw new Error("These pages only run inside `flowscope serve`.");
  return holder.flowscopePageBridge;
}
