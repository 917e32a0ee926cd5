import { formatAmount, parseAmount } from './src/money.js';
import { split } from './src/split.js';

const [amount, ...names] = process.argv.slice(2);

try {
  const shares = split(parseAmount(amount), names.length);
  names.forEach((name, index) => console.log(`${name}: ${formatAmount(shares[index])}`));
} catch (error) {
  console.error(`${error.message}\nUsage: node cli.js <amount> <name>...`);
  process.exitCode = 1;
}
