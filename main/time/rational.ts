export interface Rational {
  num: number;
  den: number;
}
