import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { requirePageActor } from "@/app/page-actor";
import { EarlyReads } from "@/components/data/early-reads";
import { ZONE_COOKIE } from "@/components/data/preference-cookies";
import { Shell } from "@/components/shell/shell";
import { NONCE_HEADER, pageBridge } from "@/lib/access/page-bridge";
import { isTimeZone } from "@/lib/time-zone";

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const actor = await requirePageActor("structure:read");
  const { demo, deploymentName } = pageBridge();
  const zone = (await cookies()).get(ZONE_COOKIE)?.value;
  return (
    <EarlyReads nonce={(await headers()).get(NONCE_HEADER) ?? undefined}>
      <Shell
        actor={actor}
        demo={demo}
        deploymentName={deploymentName}
        rememberedZone={zone && isTimeZone(zone) ? zone : null}
      >
        {children}
      </Shell>
    </EarlyReads>
  );
}
