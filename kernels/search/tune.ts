import { span } from './memory';
export const T = span<i32>(32);
export function tune(i: i32, v: i32): void {
  T[i] = v;
}
