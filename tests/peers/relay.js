// A fan-out with nchan's interface: the body of `POST /pub` goes as one text frame to every WebSocket on `/sub`.

import { createServer } from "node:http";
import { Audience, listen, turnAway } from "./sockets.js";

const audience = new Audience();
const server = createServer((request, response) => {
  if (request.method !== "POST" || request.url !== "/pub") return response.writeHead(404).end();
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    audience.send(Buffer.concat(chunks));
    response.statusCode = 201;
    response.end();
  });
});
server.on("upgrade", (request, socket, head) =>
  request.url === "/sub" ? audience.admit(request, socket, head) : turnAway(socket),
);
console.log(`Relay on ${await listen(server)}`);
