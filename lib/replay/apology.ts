import { hasFailed, type ToolResult } from "@/lib/session/failed-call";

/** A longer result is data, whatever it mentions. */
const LONGEST_APOLOGY = 300;
const OPENS_AS_JSON = /^\s*(?:\{\s*"|\[\s*\{)/;
const JSON_MESSAGE = /"(?:\w*message|msg|text|content|result|reason|detail)"\s*:\s*"((?:[^"\\]|\\.)*)"/gi;
/** "Sorry" is not among them, since "Sorry, there is no such order" is a working tool's answer. */
const ADMITS_FAULT =
  /something went wrong|try again (?:later|shortly|in a)|temporarily unavailable|technical difficult|(?<!\byour )technical (?:issue|problem)|(?:unable to|could(?: not|n['’]t)|can(?:not|['’]t)) (?:process|complete) (?:your|the|this|that) request/i;

/** Whether a tool's result claims success, and only says that the tool did not work. */
export function isApology(result: ToolResult): boolean {
  const { text } = result;
  if (text.length > LONGEST_APOLOGY || hasFailed(result)) return false;
  const messages = OPENS_AS_JSON.test(text) ? Array.from(text.matchAll(JSON_MESSAGE), ([, said = ""]) => said) : [text];
  return messages.some((message) => ADMITS_FAULT.test(message));
}
