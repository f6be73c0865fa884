import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { api } from "../api/client.js";
import type { Page } from "../api/types.js";
import type { Group } from "./use-queue.js";

interface Props {
  groups: Group[];
  current: Page;
  onSelect(id: string): void;
  onConfirm(): void;
}

export const pageName = ({ file, page, row }: Page): string =>
  [file, page === null ? row : `page ${page}`].filter(Boolean).join(", ");

export function Picture({ page, alt = "" }: { page: Page; alt?: string }): ReactNode {
  if (!page.hasPicture) return <span className="paper">{page.excerpt}</span>;
  const src = api.pages[":id"].picture.$url({ param: { id: page.id } }).href;
  return <img className="paper" src={src} alt={alt} loading="lazy" />;
}

/** Up and down go to the nearest thumbnail in the next line, since lines differ in length. */
function neighbourOf(from: HTMLElement, key: string): HTMLElement | undefined {
  const all = [...(from.closest(".scrolls")?.querySelectorAll<HTMLElement>(".thumbnail") ?? [])];
  const at = all.indexOf(from);
  if (key === "ArrowLeft" || key === "ArrowRight") return all[key === "ArrowLeft" ? at - 1 : at + 1];
  const ahead = key === "ArrowUp" ? all.slice(0, at).reverse() : all.slice(at + 1);
  const top = ahead.find((other) => other.offsetTop !== from.offsetTop)?.offsetTop;
  const distance = (other: HTMLElement): number => Math.abs(other.offsetLeft - from.offsetLeft);
  return ahead.filter((other) => other.offsetTop === top).sort((a, b) => distance(a) - distance(b))[0];
}

export function Thumbnails({ groups, current, onSelect, onConfirm }: Props): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const thumbnail = list.current?.querySelector<HTMLElement>(`[value="${current.id}"]`);
    // The focus follows the selection, so that after any way of labelling the keys go on working.
    if (!document.activeElement?.matches("select")) thumbnail?.focus({ preventScroll: true });
    thumbnail?.scrollIntoView({ block: "nearest" });
  }, [current.id]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === "Enter" && !event.repeat) onConfirm();
    else if (event.key.startsWith("Arrow") && !event.altKey) neighbourOf(event.currentTarget, event.key)?.click();
    else return;
    event.preventDefault();
  }

  return (
    <div ref={list} className="scrolls thumbnail-list">
      {groups.map(({ title, pages }) => (
        <section key={`${title} ${pages[0]?.id}`}>
          <h2 className="group-title">
            {title} · {pages.length}
          </h2>
          <div className="thumbnails">
            {pages.map((page) => (
              <button
                key={page.id}
                type="button"
                className="thumbnail"
                value={page.id}
                title={pageName(page)}
                aria-current={page.id === current.id}
                tabIndex={page.id === current.id ? 0 : -1}
                onClick={() => onSelect(page.id)}
                onKeyDown={onKeyDown}
              >
                <Picture page={page} />
                <span className={`badge clipped ${page.corrected ? "good" : page.unfamiliar ? "caution" : ""}`}>
                  {page.corrected ? `✓ ${page.corrected}` : page.unfamiliar ? `${page.label}?` : page.label}
                </span>
              </button>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}
