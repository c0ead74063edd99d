"use client";

import type { ReactNode } from "react";
import { Sparkline } from "@/components/charts/sparkline";
import { KindBadge, kindColor, RisingBadge, TriageBadge } from "@/components/incidents/incident-badges";
import { flowNames, flowsText, levelText, rateText } from "@/components/incidents/incident-text";
import { SessionsLink } from "@/components/incidents/sessions-link";
import { useSteadyOrder } from "@/components/incidents/use-steady-order";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Time, TimeAgo } from "@/components/ui/time";
import { formatCount, formatPlural } from "@/lib/format";
import { groupTerm } from "@/lib/incidents/usage-queries";
import { links } from "@/lib/links";
import { allOf, term } from "@/lib/query/edit-query";
import type { IncidentItem } from "@/lib/services/incidents/list-incidents";
import type { Overview } from "@/lib/services/overview/get-overview";
import type { SpendStory } from "@/lib/services/overview/spend-stories";
import { riseTexts, runawayText } from "./spend-text";

const HEADLINE = "wrap-anywhere line-clamp-2 font-medium hover:underline md:line-clamp-1";
const BADGE = "w-15 justify-center";

export function AttentionPanel({ overview: { attention }, scope }: { overview: Overview; scope: string }) {
  const problems = useSteadyOrder(attention.problems, ({ key }) => key);
  const more = attention.unresolved - problems.length;
  return (
    <Panel
      flush
      title="Needs attention"
      note="What affects the most customers comes first."
      actions={
        <Link href={links.incidents(scope)} className="link text-xs">
          {more > 0 ? formatPlural(more, "more incident") : "Incidents"}
        </Link>
      }
    >
      <ul className="divide-y">
        {problems.length + attention.spend.length === 0 && (
          <li className="px-3 py-2 text-muted">
            This period has no jump in spend, and no unresolved incident above an everyday level.
          </li>
        )}
        {problems.map((incident) => (
          <IncidentRow key={incident.key} incident={incident} scope={scope} />
        ))}
        {attention.spend.map((story) => (
          <SpendRow
            key={story.rise ? groupTerm(story.rise.by, story.rise.name) : story.runaway?.key}
            story={story}
            scope={scope}
          />
        ))}
      </ul>
    </Panel>
  );
}

function Row({ badge, figures, children }: { badge: ReactNode; figures?: ReactNode; children: ReactNode }) {
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)] items-start gap-x-2 px-3 py-1.5 hover:bg-sunken md:grid-cols-[auto_minmax(0,1fr)_auto]">
      {badge}
      <div className="flex flex-wrap items-center gap-x-2">{children}</div>
      {figures && <div className="flex items-center gap-4 whitespace-nowrap max-md:col-start-2">{figures}</div>}
    </li>
  );
}

function Count({ q, sessions }: { q: string; sessions: number }) {
  return (
    <span className="md:min-w-28 md:text-right">
      <SessionsLink q={q}>{formatPlural(sessions, "session")}</SessionsLink>
    </span>
  );
}

function IncidentRow({ incident, scope }: { incident: IncidentItem; scope: string }) {
  const { key, kind, title, rise, status, reopened, sessions, trend, lastSeen } = incident;
  return (
    <Row
      badge={<KindBadge kind={kind} />}
      figures={
        <>
          <span className="text-muted max-md:order-last">
            <TimeAgo at={lastSeen} />
          </span>
          <span className="max-md:hidden">
            <Sparkline counts={trend} color={kindColor(kind)} />
          </span>
          <Count q={allOf(scope, term("incident", key))} sessions={sessions} />
        </>
      }
    >
      <Link href={links.incident(key, scope)} title={title} className={HEADLINE}>
        {title}
      </Link>
      {(reopened || status !== "open") && <TriageBadge status={status} reopened={reopened} />}
      {rise && <RisingBadge />}
      <span className="wrap-anywhere text-muted">
        {rise ? (
          <>
            {rateText(incident).share} of the sessions in {flowNames(rise.flows)} since{" "}
            <Time at={rise.at} format="dayMinute" />
          </>
        ) : (
          [flowsText(incident), levelText(incident)].filter(Boolean).join(", ")
        )}
      </span>
    </Row>
  );
}

function SpendRow({ story: { rise, runaway }, scope }: { story: SpendStory; scope: string }) {
  const texts = rise && riseTexts(rise);
  return (
    <Row badge={<Badge className={BADGE}>spend</Badge>}>
      {rise && (
        <>
          <SessionsLink q={allOf(scope, groupTerm(rise.by, rise.name))} className={HEADLINE}>
            {texts?.headline}
          </SessionsLink>
          <span className="text-muted">{texts?.comparison}</span>
        </>
      )}
      {runaway && (
        <span className="text-muted">
          <Link href={links.session(runaway.key)} className={rise ? "link" : "font-medium text-ink hover:underline"}>
            {runawayText(runaway)}
          </Link>
          , {formatCount(runaway.timesMedian)} times the usual amount.
        </span>
      )}
    </Row>
  );
}
