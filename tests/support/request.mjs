/** Sends `body` as JSON, or as it is when it is bytes, and reads the whole answer. */
export async function request(method, url, body, headers = {}) {
  const raw = body instanceof Uint8Array;
  const response = await fetch(url, {
    method,
    headers: body === undefined || raw ? headers : { "content-type": "application/json", ...headers },
    body: raw ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(120_000),
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  const isJson = response.headers.get("content-type")?.includes("json");
  const asked = `${method} ${new URL(url).pathname}`;
  return {
    asked,
    status: response.status,
    headers: response.headers,
    bytes,
    body: isJson ? JSON.parse(bytes) : undefined,
  };
}
