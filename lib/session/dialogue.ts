import { childMessages } from "./child-messages";
import { likelyInjected } from "./injected-messages";
import { mergedMessages } from "./merged-messages";
import type { Session } from "./model";
import { onceFor } from "./once-for";

/** A session's messages in order, and who probably wrote them. Turns, timings and search all share it: never change it. */
export const dialogueOf = onceFor((session: Session) => {
  const merged = mergedMessages(session);
  const children = childMessages(session, merged);
  return { merged, children, injected: likelyInjected(session, merged, children) };
});
