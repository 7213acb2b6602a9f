// What the two servers share: listening on loopback, and sending one text to many WebSockets.

import { once } from "node:events";
import { WebSocketServer } from "ws";

/** A reader with this much unsent misses frames until it has caught up. */
const BACKLOG_BYTES = 256 * 1024;
const AS_TEXT = { binary: false };
const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, perMessageDeflate: false });

/** @type {(server: import("node:http").Server) => Promise<string>} Listens on a free port, and gives the URL. */
export async function listen(server) {
  server.keepAliveTimeout = 0;
  // The kernel cuts the backlog down to net.core.somaxconn.
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 65535 }), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Answers a request for a WebSocket that leads nowhere. */
export function turnAway(socket) {
  socket
    .on("error", () => socket.destroy())
    .end("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
}

export class Audience {
  /** @type {Set<import("ws").WebSocket>} */
  readers = new Set();

  /** Takes the arguments of a server's `upgrade` event. */
  admit(request, socket, head) {
    handshakes.handleUpgrade(request, socket, head, (reader) => {
      this.readers.add(reader);
      reader.on("close", () => this.readers.delete(reader)).on("error", () => reader.terminate());
    });
  }

  /** @param {Buffer} text Encoded once for all. */
  send(text) {
    for (const reader of this.readers) if (reader.bufferedAmount < BACKLOG_BYTES) reader.send(text, AS_TEXT);
  }

  dismiss() {
    for (const reader of this.readers) reader.close(1000);
  }
}
