"use client";

import { Clock } from "lucide-react";
import { useEffect } from "react";
import { rememberPreference, ZONE_COOKIE } from "@/components/data/preference-cookies";
import { chooseUtc, localTimeZone, useKnownZone, useTimeZone } from "@/components/data/use-time-zone";
import { Button } from "@/components/ui/button";

export function TimeZoneSwitch() {
  const known = useKnownZone();
  const zone = useTimeZone();
  useEffect(() => {
    if (known) rememberPreference(ZONE_COOKIE, known);
  }, [known]);
  const switchTo = zone === "UTC" ? "your own time zone" : "UTC";
  return (
    <Button
      variant="quiet"
      small
      className="min-w-10 shrink!"
      aria-label={`Times are in ${zone}. Switch to ${switchTo}`}
      title={`Times are in ${zone}. Click to switch to ${switchTo}.`}
      onClick={() => chooseUtc(zone === localTimeZone())}
    >
      <Clock aria-hidden className="max-md:hidden" />
      <span className="max-lg:hidden">{zone.replaceAll("_", " ")}</span>
      <span className="max-w-16 truncate lg:hidden">{zone.split("/").at(-1)?.replaceAll("_", " ")}</span>
    </Button>
  );
}
