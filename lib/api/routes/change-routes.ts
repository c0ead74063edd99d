import { defineRoute } from "@/lib/api/route";
import { addDeploy, deployInput, removeDeploy } from "@/lib/services/changes/deploys";
import { getChange } from "@/lib/services/changes/get-change";
import { changesInput, listChanges } from "@/lib/services/changes/list-changes";
import { readDifference } from "@/lib/services/changes/read-difference";

export const changeRoutes = [
  defineRoute({
    method: "GET",
    path: "/changes",
    summary: "List the changes to the flows of a query's sessions, within its time limits, newest first",
    access: "structure:read",
    countsSessions: true,
    query: changesInput,
    handle: ({ actor, runtime, query, signal }) => listChanges(actor, runtime, query, signal),
  }),
  defineRoute({
    method: "GET",
    path: "/changes/{id}",
    summary: "Read a change, with the sessions before it against those after it",
    access: "structure:read",
    countsSessions: true,
    handle: ({ actor, runtime, params }) => getChange(actor, runtime, params.id),
  }),
  defineRoute({
    method: "GET",
    path: "/changes/{id}/difference",
    summary: "Read what a change did to the fixed text of a prompt",
    access: "content:read",
    handle: ({ actor, runtime, params }) => readDifference(actor, runtime, params.id),
  }),
  defineRoute({
    method: "POST",
    path: "/deploys",
    summary: "Mark a deploy, which is then listed and charted like any change",
    access: "deploys:write",
    body: deployInput,
    status: 201,
    handle: ({ actor, runtime, body }) => addDeploy(actor, runtime, body),
  }),
  defineRoute({
    method: "DELETE",
    path: "/deploys/{id}",
    summary: "Remove a deploy marker",
    access: "deploys:write",
    handle: ({ actor, runtime, params }) => removeDeploy(actor, runtime, params.id),
  }),
];
