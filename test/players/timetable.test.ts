import { expect, test } from "vitest";
import { TimingWheel } from "../../src/players/course/timing-wheel.js";

test.each([0, 2 ** 31 - 300, 2 ** 32 - 300, 1e12])(
  "from %d on, lanes fall due on time",
  (start) => {
    const waits = [1, 3, 259, 259, 515, 1000];
    const clock = new TimingWheel(waits.length, start, 8);
    waits.forEach((wait, lane) => clock.book(lane, wait));
    const found = [];
    while (clock.waiting !== 0) {
      clock.advance(8);
      waits.forEach((_, lane) => {
        if ((clock.due() & (1 << lane)) === 0) return;
        found[lane] = clock.now - start;
        clock.cancel(lane);
      });
    }
    expect(found).toEqual(waits);
  },
);
