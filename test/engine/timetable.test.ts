import { expect, test } from "vitest";
import { Timetable } from "../../src/engine/timetable.js";

test.each([0, 2 ** 31 - 300, 2 ** 32 - 300, 1e12])(
  "from %d on, lanes fall due on time",
  (start) => {
    const waits = [1, 3, 259, 259, 515, 1000];
    const timetable = new Timetable(waits.length, start, 8);
    waits.forEach((wait, lane) => timetable.book(lane, wait));
    const found = [];
    while (timetable.waiting !== 0) {
      timetable.advance(8);
      waits.forEach((_, lane) => {
        if ((timetable.due() & (1 << lane)) === 0) return;
        found[lane] = timetable.now - start;
        timetable.cancel(lane);
      });
    }
    expect(found).toEqual(waits);
  },
);
