// The sizes of a request's messages and tools, in the shape that most providers are sent.

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export function toolBytes(name: string, description: string, parameters: unknown): number {
  return bytesOf({ type: "function", function: { name, description, parameters } });
}

export function textBytes(role: string, content: string): number {
  return bytesOf({ role, content });
}

export function callBytes(id: string, name: string, args: unknown): number {
  return bytesOf({ tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }] });
}

export function resultBytes(id: string, content: string): number {
  return bytesOf({ role: "tool", tool_call_id: id, content });
}
