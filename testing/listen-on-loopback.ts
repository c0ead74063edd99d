import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Starts a stand-in HTTP server, on a free port unless one is given. */
export async function listenOnLoopback(server: Server, port = 0) {
  // A stand-in shares its event loop with its clients. After a stall, it would close an idle connection just as one reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = server.address() as AddressInfo;
  return {
    port: address.port,
    url: `http://127.0.0.1:${address.port}`,
    close: () => new Promise<unknown>((resolve) => server.close(resolve).closeAllConnections()),
  };
}
