import type { Graph, Value } from './graph.ts';

export interface Framing {
  /** Samples under the Hann window. */
  window: number;
  hop: number;
  /** The transform's length: the window's, or more. */
  transform: number;
  /** The power to which the window is raised. */
  taper?: number;
}

/** From samples [1, 1, length] to power [1, transform / 2 + 1, frames]. The transform is one convolution. */
export function powerSpectrogram(
  graph: Graph,
  samples: Value,
  { window, hop, transform, taper = 1 }: Framing,
): Value {
  const bins = transform / 2 + 1;
  const basis = new Float32Array(2 * bins * window).map((_, index) => {
    const [row, n] = [Math.floor(index / window), index % window];
    const hann = 0.5 - 0.5 * Math.cos((2 * Math.PI * n) / window);
    return hann ** taper * (row < bins ? Math.cos : Math.sin)((2 * Math.PI * (row % bins) * n) / transform);
  });
  const parts = graph.op('Conv', [samples, graph.constant(basis, [2 * bins, 1, window])], { strides: [hop] });
  const [real, imaginary] = graph.opWithResults(2, 'Split', [graph.op('Mul', [parts, parts])], { axis: 1 });
  return graph.add(real!, imaginary!);
}

/** Triangular filters, one row each, that peak at every corner but the outer two. `bins` are on the same scale. */
export function triangularFilters(corners: number[], bins: number[]): number[][] {
  return corners.slice(1, -1).map((peak, n) => {
    const [low, high] = [corners[n]!, corners[n + 2]!];
    return bins.map((bin) => Math.max(0, Math.min((bin - low) / (peak - low), (high - bin) / (high - peak))));
  });
}

const mel = (hertz: number) => 1127 * Math.log(1 + hertz / 700);

/** A matrix from the spectrum of 16 kHz sound to bands that are evenly spaced on HTK's mel scale. */
export function melFilters(
  graph: Graph,
  { bands, low, high }: { bands: number; low: number; high: number },
  { transform }: Framing,
): Value {
  const corners = Array.from(
    { length: bands + 2 },
    (_, n) => mel(low) + (n * (mel(high) - mel(low))) / (bands + 1),
  );
  const bins = Array.from({ length: transform / 2 + 1 }, (_, n) => mel((n * 16_000) / transform));
  return graph.constant(Float32Array.from(triangularFilters(corners, bins).flat()), [bands, bins.length]);
}
