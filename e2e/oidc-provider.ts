import { createServer } from "node:http";
import Provider from "oidc-provider";
import { listenOnLoopback } from "@/testing/listen-on-loopback";

export const OIDC_CLIENT = { id: "flowscope", secret: "a secret for tests only" };

/** A real provider on loopback. Its login page takes any name in `groupsOf`, with any password. */
export async function startOidcProvider(redirectUri, groupsOf) {
  const server = createServer();
  const { url: issuer, close } = await listenOnLoopback(server);
  const provider = new Provider(issuer, {
    clients: [{ client_id: OIDC_CLIENT.id, client_secret: OIDC_CLIENT.secret, redirect_uris: [redirectUri] }],
    claims: { email: ["email"], groups: ["groups"] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.test`, groups: groupsOf[sub] }),
    }),
  });
  server.on("request", provider.callback());
  return { issuer, stop: close };
}
