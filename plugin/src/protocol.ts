// The parts of the binary's JSON that the plugin uses. docs/schemas/ has all of it.

export type HostName = "opencode-1" | "opencode-2";

export type HookEvent =
  | "sessionStart"
  | "userPromptSubmitted"
  | "preToolUse"
  | "postToolUse"
  | "postToolUseFailure"
  | "agentStop"
  | "subagentStart"
  | "subagentStop"
  | "preCompact"
  | "errorOccurred"
  | "sessionEnd";

export interface Notices {
  notices?: string[];
}

export interface Taken {
  agents?: string[];
  commands?: string[];
  mcpServers?: string[];
}

export interface Limits {
  tools: { pattern: string; allow: boolean }[] | null;
  subagents: string[] | null;
  refusal: string;
}

export interface NativeAgent {
  name: string;
  agent: string;
  description: string;
  mode: "primary" | "subagent" | "all";
  hidden: boolean;
  denies: { action: string; resource: string }[];
  limits: Limits;
}

export interface ToolOffer {
  name: string;
  description: string;
  parameters: { type: "object"; properties: Record<string, object> };
}

export interface Setup extends Notices {
  commands: { name: string; description: string; target: string | null }[];
  agents: NativeAgent[];
  tools: ToolOffer[];
  hooks: unknown[];
  settings?: { useModels: boolean };
  listeners: { event: HookEvent; agent: string | null }[];
  mcpServers: string[];
  watch: string[];
}

export interface Model {
  providerID: string;
  id: string;
  name?: string;
  api?: { npm: string };
}

export interface MessageAnswer extends Notices {
  text?: string | null;
  report?: string | null;
  inspect?: boolean;
  agent?: string | null;
  loadedAgent?: string | null;
  model?: Model | null;
}

export interface ToolAnswer extends Notices {
  text: string;
  loadedAgent: string | null;
}

export interface HookAnswer extends Notices {
  decision: "allow" | "ask" | "deny" | "block";
  message: string | null;
  context: string | null;
  args?: Record<string, unknown>;
  prompt?: string;
  result?: string;
  asks: string[];
  spent: string[];
  runs: { command: string; exitCode: number | null; decided: boolean }[];
}

export interface SystemAnswer extends Notices {
  system: string[];
  errors: { stderr: string | null }[];
  reported: string[];
}

export type Step = { tool: string; args: unknown } | { paths: string[] };

export interface DeliveryAnswer extends Notices {
  deliveries: { id: number; text: string }[];
}
