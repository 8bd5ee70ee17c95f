// The server, what the page last heard from it, and what the page keeps through a reload.

import { toast } from "./dom.js";

export const session = { state: null, onchange: () => {} };

export async function request(path, body) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response;
  try {
    response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  } catch {
    throw new Error("The server does not answer. Is it still running?");
  }
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error[0].toUpperCase() + error.slice(1)), { status: response.status });
}

export const get = async (path, query = {}) => (await request(`workbench/${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body = {}) => (await request(`workbench/${path}`, body)).json();

// A file, or typed text as a blob, in the form that the server reads.
export function upload(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: blob.name ?? "", content: blob.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "" });
    reader.onerror = () => reject(new Error("The file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

export async function refresh() {
  const state = await get("state");
  if (JSON.stringify(state) === JSON.stringify(session.state)) return;
  session.state = state;
  session.onchange();
}

// An object whose properties outlast a reload of this tab. Assign to a property to have it kept.
export function lasting(name, defaults = {}) {
  const key = `${session.state.name}/${name}`;
  const store = (kept) => {
    try {
      sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {
      sessionStorage.removeItem(key); // too large to keep, and an older copy must not come back
    }
    return true;
  };
  return new Proxy({ ...defaults, ...JSON.parse(sessionStorage.getItem(key)) }, {
    set: (kept, property, value) => Reflect.set(kept, property, value) && store(kept),
    deleteProperty: (kept, property) => Reflect.deleteProperty(kept, property) && store(kept),
  });
}

// For a click with no form of its own to show a failure in.
export const reporting = (action) => (event) => action(event).catch((error) => toast(error.message));
