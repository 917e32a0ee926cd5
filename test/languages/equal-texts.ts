import { expect } from 'vitest';
import { Message } from '@/lib/contract/message';

// A test writes the English that it expects, whether the code gives a string or a message.
expect.addEqualityTesters([
  function (a, b, testers) {
    if (a instanceof Message === b instanceof Message) return undefined;
    const [left, right] = [a, b].map((each) => (each instanceof Message ? String(each) : each));
    return this.equals(left, right, testers);
  },
]);
