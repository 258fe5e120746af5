import type { GreyImage } from '../../native-models/adapters/text.ts';

/** Each pixel is the mean of four. */
export function halveImage(image: GreyImage): GreyImage {
  const [width, height, source] = [image.width >> 1, image.height >> 1, image.pixels];
  const pixels = new Uint8Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    let upper = 2 * y * image.width;
    for (let lower = upper + image.width, end = to + width; to < end; upper += 2, lower += 2)
      pixels[to++] = (source[upper]! + source[upper + 1]! + source[lower]! + source[lower + 1]! + 2) >> 2;
  }
  return { width, height, pixels };
}
