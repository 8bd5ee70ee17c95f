// The download. The server reports its progress a line at a time, and the last line has the file.

import { fill, h, select } from "./dom.js";
import { refresh, request, session } from "./session.js";

const NAMES = { xlsx: "Excel", jsonl: "JSON Lines", parquet: "Parquet" };

async function* reports(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const [rest, ...more] = read.value.split("\n");
    line += rest;
    for (const next of more) {
      yield JSON.parse(line);
      line = next;
    }
  }
}

function save(base64, name) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const link = h("a", { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

// `job` gives the rows, options and picks of the texts on the screen. `status` shows progress and failure.
export function downloader(job) {
  const choices = session.state.downloads.map((format) => [format, NAMES[format] ?? format.toUpperCase()]);
  const format = select(Object.fromEntries(choices), "csv", { "aria-label": "Format to download" });
  const status = h(".stack", { role: "status" });
  const progress = (label, amount = {}) => fill(status, h(".row", h("progress.grow", amount), h("span.muted", label)));

  async function download() {
    const name = `texts.${format.value}`;
    progress("Reading the rows");
    for await (const { done, total, file, error } of reports(await request("workbench/download", { ...job(), format: format.value }))) {
      if (error) throw new Error(error);
      if (file !== undefined) return save(file, name);
      progress(`Written: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`, { max: total, value: done });
    }
    throw new Error("The download was cut short.");
  }

  const button = h("button", { "data-key": "download" }, "Download");
  button.onclick = async () => {
    button.disabled = true;
    try {
      await download();
      fill(status);
    } catch (error) {
      fill(status, h("p.error", error.message));
      if (error.status === 409) await refresh();
    } finally {
      button.disabled = false;
    }
  };
  return { controls: h(".row", format, button), status };
}
