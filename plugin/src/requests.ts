// Sending a model request to the binary, and applying its answer.

import { type Input, type Output, type Project, TIMEOUT_MS } from "./project.ts";
import type { RequestKind, Step, SystemPrompt, Trigger } from "./protocol.ts";
import type { Session } from "./session.ts";
import { type Appendable, stepOf } from "./steps.ts";
import { subscriptionsOf } from "./subscriptions.ts";
import { transcriptOf } from "./transcript.ts";

export type Prepared = Output<"model-request">;

export interface ModelRequest {
  kind?: RequestKind;
  prompt?: SystemPrompt;
  transcript?: Iterable<Appendable>;
  tools?: string[];
  compaction?: Trigger;
}

export class Requests {
  constructor(private readonly project: Project) {}

  /** Appends the deliveries to the transcript, and returns the rest of the answer. */
  async prepare(session: Session | undefined, request: ModelRequest): Promise<Prepared | undefined> {
    const { project } = this;
    const steps: Step[] = [];
    const targets: Appendable[] = [];
    for (const item of request.transcript ?? []) {
      const step = stepOf(item, project.registration?.fileTools ?? []);
      if (!step) continue;
      steps.push(step);
      targets.push(item);
    }
    if (session && request.transcript) {
      session.steps = steps;
      await this.reportStoppedServers(session);
    }

    const { kind, prompt, tools = [], compaction } = request;
    const runsHooks = session && compaction && subscriptionsOf(project, session).compaction;
    if (!prompt && !steps.length && !runsHooks) return undefined;
    const input: Input<"model-request"> = { kind, prompt, steps: request.transcript && steps, tools, compaction };
    const answer = runsHooks ? this.sendWithHooks(session, input) : this.send(session, input);
    const prepared = await project.tolerate(session, answer);
    // The binary failed when the plugin was loaded, which can be in the middle of a turn, and works now.
    if (prepared && !project.registration) await project.refresh();

    if (session && prepared?.isChat) session.toolRules = prepared.toolRules;
    for (const line of prepared?.errors ?? []) await project.host.printError(line);
    for (const { step, text } of prepared?.deliveries ?? []) targets[step]?.append(text);
    return prepared;
  }

  private async reportStoppedServers(session: Session): Promise<void> {
    const { project } = this;
    const failures = await project.servers.laterFailures().catch(() => []);
    if (!failures.length) return;
    const told = project.call("event", session, { type: "serversFailed", failures }, { timeoutMs: TIMEOUT_MS });
    await project.tolerate(session, told);
  }

  private send(session: Session | undefined, input: Input<"model-request">): Promise<Prepared> {
    const call = () => this.project.call("model-request", session, input, { timeoutMs: TIMEOUT_MS });
    return session ? session.requestQueue.run(call) : call();
  }

  private async sendWithHooks(session: Session, input: Input<"model-request">): Promise<Prepared> {
    const { signal } = session.inTurn;
    const transcript = await transcriptOf(session, this.project.host);
    return session.hookQueue.run(() => this.project.call("model-request", session, input, { transcript, signal }));
  }
}
