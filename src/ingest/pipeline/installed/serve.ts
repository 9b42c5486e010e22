// The other end of extractor.ts.
import { reuseScratch } from "../../../base/scratch.js";
import { FactsBuilder } from "../../facts/builder.js";
import { encodeFacts } from "../../facts/codec.js";
import { languageNamed } from "../../languages/registry.js";
import type { Line, Order } from "./extractor.js";

export function serveOrders({ port, isAnswered }: Line): void {
  port.on("message", async (order: Order) => {
    port.postMessage(await factsOf(order).catch(() => undefined));
    Atomics.store(isAnswered, 0, 1);
    Atomics.notify(isAnswered, 0);
  });
}

async function factsOf({ path, text, language, environment }: Order): Promise<Uint8Array> {
  reuseScratch();
  const builder = new FactsBuilder(path, text);
  await languageNamed(language)!.extract(builder, environment);
  return encodeFacts(builder.finish().facts);
}
