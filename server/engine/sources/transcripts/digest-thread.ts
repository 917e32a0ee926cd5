import { parentPort, workerData } from 'node:worker_threads';
import type { Assignment, ThreadData } from './digest-threads';
import { fileJob, type Outcome } from './file-job';
import { Places } from './places';

const { root, copyFolder } = workerData as ThreadData;
const places = new Places(root, copyFolder);

function outcomeOf({ file }: Assignment): Outcome {
  const job = fileJob(file, undefined, places);
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

parentPort?.on('message', (assignment: Assignment) =>
  parentPort?.postMessage(outcomeOf(assignment)),
);
