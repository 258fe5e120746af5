export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const percent = (share: number): string => `${share * 100}%`;

/** How far across its element a pointer is, from 0 to 1. */
export function shareAcross(element: Element, { clientX }: { clientX: number }): number {
  const { left, width } = element.getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}
