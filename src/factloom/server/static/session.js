// The server, and what the page last heard from it.

import { toast } from "./dom.js";

export const session = { state: null, onchange: () => {} };

export async function request(path, body) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response;
  try {
    response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  } catch {
    throw new Error("The server does not answer. Is factloom serve still running?");
  }
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error[0].toUpperCase() + error.slice(1)), { status: response.status });
}

export const get = async (path, query = {}) => (await request(`workbench/${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body) => (await request(`workbench/${path}`, body)).json();

// A file, or typed text as a blob, in the form that the server reads.
export function upload(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: blob.name ?? "", content: blob.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "" });
    reader.onerror = () => reject(new Error("The file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

function adopt(state) {
  session.state = state;
  session.onchange();
}

export async function refresh() {
  const state = await get("state");
  if (JSON.stringify(state) !== JSON.stringify(session.state)) adopt(state);
}

// Every edit names the revision that it was made on. The server refuses it if there is a newer one.
export async function save(path, body, message) {
  try {
    adopt(await post(path, { revision: session.state.revision, ...body }));
    toast(message);
  } catch (error) {
    if (error.status === 409) await refresh();
    throw error;
  }
}

// Several changes given as a list are saved, and undone, as one.
export const change = (change, message) => save("change", { changes: [change].flat() }, `${message} Press U to undo.`);
export const add = (to, entry, message) => change({ do: "add", to, entry }, message);
export const remove = ({ section, index }) => change({ do: "remove", section, index }, "Edit removed.");

// For a click with no form of its own to show a failure in.
export const reporting = (action) => (event) => action(event).catch((error) => toast(error.message));
