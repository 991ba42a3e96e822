// Shorthands for the files that scenarios write.

export const markdown = (header, body) =>
  `---\n${Object.entries(header)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\n${body}\n`;

export const rule = (applyTo, body) => markdown({ applyTo }, body);
export const agent = (header, body = "AGENT-BODY") => markdown({ description: "An agent", ...header }, body);

/** A hook file, from a command or a list of them for each event. */
export const hooks = (events) => ({
  version: 1,
  hooks: Object.fromEntries(
    Object.entries(events).map(([event, commands]) => [event, [commands].flat().map((bash) => ({ bash }))]),
  ),
});

export const answer = (json) => `echo '${JSON.stringify(json)}'`;
/** A command that gives `json` when its input holds `text`. */
export const when = (text, json) => `if grep -q '${text}'; then ${answer(json)}; fi`;
export const deny = (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason });
export const addFiles = (...paths) =>
  `*** Begin Patch\n${paths.map((path) => `*** Add File: ${path}\n+x\n`).join("")}*** End Patch`;
export const GPT5 = { model: ["mock", "gpt-5"] };
