export const toChance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const toLogOdds = (chance: number): number => Math.log(chance / Math.max(1 - chance, 1e-12));

/**
 * Raises the bar for a match to `margin` under the best, since something far better is likelier to be what
 * was meant. The best keeps its own odds. All three are log odds.
 */
export function besideBest(logOdds: number, best: number, margin: number): number {
  return best > margin ? ((logOdds - best + margin) * best) / margin : logOdds;
}
