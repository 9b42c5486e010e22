// Over HTTP each request has a server of its own, and a client of the 2025 protocols cancels a call in another request.
// This finds the server that runs the call.
import type { RequestId, Server } from "@modelcontextprotocol/server";

/** One client's calls. */
export interface ClientCalls {
  /** Returns what to call when it has ended. */
  start(id: RequestId, server: Server): () => void;
  cancel(id: RequestId | undefined): Promise<void>;
}

export class RunningCalls {
  private readonly calls = new Set<{ client: string | null; id: RequestId; server: Server }>();

  /** `client` is null for all those that do not send back the session id that they were given. */
  of(client: string | null): ClientCalls {
    return {
      start: (id, server) => {
        const call = { client, id, server };
        this.calls.add(call);
        return () => this.calls.delete(call);
      },
      cancel: async (id) => {
        const meant = [...this.calls].filter((call) => call.client === client && call.id === id);
        // Closing aborts the call, and ends its response with no answer.
        if (meant.length === 1) await meant[0].server.close();
      },
    };
  }
}
