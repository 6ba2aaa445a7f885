import { useLayoutEffect } from "preact/hooks";

const RESTORE_MS = 2000;

/** A new place starts at its top. One that is returned to starts where it was left, once enough of it has loaded. */
export function useScrollMemory(place: string): void {
  useLayoutEffect(() => {
    const top: number = history.state?.top ?? 0;
    const restore = new ResizeObserver(() => {
      scrollTo(0, top);
      if (scrollY >= top - 1) restore.disconnect();
    });
    const timer = setTimeout(() => restore.disconnect(), RESTORE_MS);
    const note = () => history.replaceState({ top: scrollY }, "");
    history.scrollRestoration = "manual";
    restore.observe(document.body);
    addEventListener("click", note, true);
    return () => {
      clearTimeout(timer);
      restore.disconnect();
      removeEventListener("click", note, true);
    };
  }, [place]);
}
