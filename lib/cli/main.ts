import { Command } from "commander";
import { problemOf } from "@/lib/api/error-answer";
import { VERSION } from "@/lib/version";
import { addAuditCommand } from "./audit-command";
import { addBackupCommands } from "./backup-command";
import { addDemoAppCommand } from "./demo-app-command";
import { addDoctorCommand } from "./doctor-command";
import { refuseRepeatedFlags } from "./refuse-repeated-flags";
import { addReplayCommand } from "./replay-command";
import { addSanitizeCommand } from "./sanitize-command";
import { addServeCommand } from "./serve-command";
import { addTokenCommand } from "./token-command";
import { addUserCommand } from "./user-command";
import { withoutSecrets } from "./without-secrets";

const COMMANDS = [
  addServeCommand,
  addDoctorCommand,
  addSanitizeCommand,
  addReplayCommand,
  addDemoAppCommand,
  addTokenCommand,
  addUserCommand,
  addAuditCommand,
  addBackupCommands,
];

// Every file and folder that any command makes is private to its owner.
process.umask(0o077);

// npm moves to the checkout to run a script, but a relative path means what it meant where it was typed.
const { npm_package_name, npm_lifecycle_event, INIT_CWD } = process.env;
if (npm_package_name === "flowscope" && npm_lifecycle_event === "start" && INIT_CWD) process.chdir(INIT_CWD);

const program = new Command("flowscope")
  .description("The operations console for PicoFlow session documents.")
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => write(withoutSecrets(text)) })
  .showHelpAfterError("Add --help to see what this command takes.");
for (const addCommand of COMMANDS) addCommand(program);
refuseRepeatedFlags(program);

function explainPathError({ path, code }: NodeJS.ErrnoException): string | undefined {
  return path && `Cannot use ${path} (${code}). Check the path, and that this user has access to it.`;
}

try {
  await program.parseAsync();
} catch (error) {
  const cause = problemOf(error)?.message ?? explainPathError(error as NodeJS.ErrnoException);
  console.error(cause ? `flowscope: ${withoutSecrets(cause)}` : error);
  process.exit(1);
}
