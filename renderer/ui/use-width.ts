import { type RefCallback, useCallback, useState } from 'react';

/** An element's width as it changes, and the ref to put on it. */
export function useWidth(): [number, RefCallback<HTMLElement>] {
  const [width, setWidth] = useState(0);
  const observe = useCallback((element: HTMLElement | null) => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry!.contentRect.width));
    observer.observe(element!);
    return () => observer.disconnect();
  }, []);
  return [width, observe];
}
