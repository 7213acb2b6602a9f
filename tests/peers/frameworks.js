// The same routes on Express or on Fastify. Only the one that is asked for is loaded.

import { createServer } from "node:http";

/** @typedef {[method: "get" | "post", path: string, answer: (params: object, body: any) => object]} Route */

const BODY_LIMIT = 64 * 1024;

/** An error that both frameworks answer with its status. */
export const refusal = (statusCode, message) => Object.assign(new Error(message), { statusCode });

/** @type {Record<string, (routes: Route[]) => Promise<import("node:http").Server>>} */
export const FRAMEWORKS = {
  async express(routes) {
    const { default: express } = await import("express");
    const app = express().set("env", "production").disable("etag").disable("x-powered-by").disable("query parser");
    const json = express.json({ type: () => true, limit: BODY_LIMIT });
    for (const [method, path, answer] of routes) {
      if (method === "get") app.get(path, (request, response) => response.json(answer(request.params)));
      else app.post(path, json, async (request, response) => response.json(await answer(request.params, request.body)));
    }
    app.use((error, _request, response, _next) =>
      response.status(error.statusCode ?? 500).json({ message: error.message }),
    );
    return createServer(app);
  },

  async fastify(routes) {
    const { default: fastify } = await import("fastify");
    const app = fastify({ logger: false, bodyLimit: BODY_LIMIT });
    app.removeAllContentTypeParsers();
    for (const type of ["application/json", "*"]) {
      app.addContentTypeParser(type, { parseAs: "string" }, app.getDefaultJsonParser("ignore", "ignore"));
    }
    for (const [method, path, answer] of routes) app[method](path, (request) => answer(request.params, request.body));
    await app.ready();
    return app.server;
  },
};
