import type { Metadata } from "next";
import { cookies } from "next/headers";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { THEME_COOKIE } from "@/components/data/preference-cookies";
import { pageBridge } from "@/lib/access/page-bridge";
import "./globals.css";

export async function generateMetadata(): Promise<Metadata> {
  // The name is known only to the running server, and not while the pages are built.
  await connection();
  const title = [pageBridge().deploymentName, "Flowscope"].filter(Boolean).join(" · ");
  // Next puts the page's title wherever it finds `%s`, so a name must not hold that.
  return { title: { default: title, template: `%s · ${title.replaceAll("%s", "%\u200bs")}` } };
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  // Reading a cookie also makes every page dynamic, which the per-request script nonce needs.
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  return (
    <html lang="en" data-theme={theme}>
      <body>{children}</body>
    </html>
  );
}
