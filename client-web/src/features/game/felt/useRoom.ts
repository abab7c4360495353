import { useLayoutEffect, useRef } from "preact/hooks";

/** Tells the style sheets how much room an element has. Safari has container queries only from version 16. */
export function useRoom() {
  const measured = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = measured.current as HTMLElement;
    function measure(): void {
      const { clientWidth: width, clientHeight: height } = element;
      const room = {
        tiny: height <= 140,
        low: height <= 188,
        cramped: height <= 228,
        short: height <= 270,
        tall: height > 450,
        narrow: width <= 440,
        wide: width >= 560,
      };
      element.style.setProperty("--w", `${width / 100}px`);
      element.style.setProperty("--h", `${height / 100}px`);
      element.dataset.room = Object.entries(room)
        .flatMap(([word, holds]) => (holds ? [word] : []))
        .join(" ");
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return measured;
}
