// API: the server's own OpenAPI description, laid out for reading.

import { fill, h, heading } from "./dom.js";
import { reporting, request } from "./session.js";

const nameOf = (schema) => schema.$ref.split("/").pop();

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  return schema.type === "array" ? `list of ${typeOf(schema.items ?? {})}` : [schema.type ?? "any"].flat().join(" | ");
}

function route(path, verb, { summary, requestBody, responses }) {
  const body = requestBody?.content["application/json"];
  return h("section.card.stack", h("h2.code", `${verb.toUpperCase()} ${path}`), h("p", summary),
    body && [h("p.muted", "Takes a ", h("code", typeOf(body.schema)), ", such as:"), h("pre", JSON.stringify(body.example))],
    h("table", h("tbody", Object.entries(responses).map(([status, answer]) =>
      h("tr", h("td.code", status), h("td", answer.description), h("td.code", typeOf(answer.content["application/json"].schema)))))));
}

function record([name, { description, properties, required = [] }]) {
  const note = (key, schema) => (required.includes(key) ? "required" : "default" in schema ? `default ${JSON.stringify(schema.default)}` : "");
  return h("section.card.stack.tight", h("h2.code", name), description && h("p.muted", description.split("`").map((part, n) => (n % 2 ? h("code", part) : part))),
    h("table", h("tbody", Object.entries(properties).map(([key, schema]) =>
      h("tr", h("td", h("span.slot", key)), h("td.code", typeOf(schema)), h("td.muted", note(key, schema)))))));
}

export function apiPage() {
  const content = h(".editing");
  const update = reporting(async () => {
    const { paths, components } = await (await request("openapi.json")).json();
    const routes = Object.entries(paths).flatMap(([path, verbs]) => Object.entries(verbs).map(([verb, operation]) => route(path, verb, operation)));
    fill(content, h(".stack", routes), h(".stack", Object.entries(components.schemas).map(record)));
  });
  return { node: h("div", heading("API", ["For programmers. The same description is served as ", h("code", "/openapi.json"), "."]), content), update };
}
