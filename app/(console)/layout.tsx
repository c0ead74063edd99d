import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { requirePageActor } from "@/app/page-actor";
import { ZONE_COOKIE } from "@/components/data/preference-cookies";
import { Shell } from "@/components/shell/shell";
import { pageBridge } from "@/lib/access/page-bridge";
import { isTimeZone } from "@/lib/time-zone";

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const actor = await requirePageActor("structure:read");
  const { demo, deploymentName } = pageBridge();
  const zone = (await cookies()).get(ZONE_COOKIE)?.value;
  return (
    <Shell
      actor={actor}
      demo={demo}
      deploymentName={deploymentName}
      rememberedZone={zone && isTimeZone(zone) ? zone : null}
    >
      {children}
    </Shell>
  );
}
