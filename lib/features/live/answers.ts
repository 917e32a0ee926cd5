import { BETWEEN_CHOICES } from '@/lib/contract/question-tool';
import { invalid } from '@/lib/contract/refusals';
import type { SessionQuestion } from '@/lib/contract/views/live';

/** Gives each text back, with a number if it has been given before. */
function numberingRepeats(): (text: string) => string {
  const given = new Set<string>();
  return (text) => {
    let name = text;
    for (let count = 2; given.has(name); count++) name = `${text} (${count})`;
    given.add(name);
    return name;
  };
}

/** An answer names a question and an option by its text, and masking can make two of them alike. */
export function toldApart(questions: SessionQuestion[]): SessionQuestion[] {
  const nameQuestion = numberingRepeats();
  return questions.map((each) => {
    const nameOption = numberingRepeats();
    return {
      ...each,
      question: nameQuestion(each.question),
      options: each.options.map((option) => ({ ...option, label: nameOption(option.label) })),
    };
  });
}

/** The options that an answer begins with, and then the person's own words. A label may hold a comma. */
function choicesIn(answer: string, question: SessionQuestion): (number | string)[] {
  const labels = question.options.map(({ label }) => label.trim());
  if (labels.includes(answer)) return [labels.indexOf(answer)];
  const [first] = labels
    .filter((label) => question.multiSelect && answer.startsWith(label + BETWEEN_CHOICES))
    .sort((a, b) => b.length - a.length);
  if (first === undefined) return [answer];
  const rest = answer.slice(first.length + BETWEEN_CHOICES.length).trim();
  return [labels.indexOf(first), ...choicesIn(rest, question)];
}

/** Refuses unless `answers` answers each of the questions, and no other. */
export function choicesFor(questions: SessionQuestion[], answers: Record<string, string>) {
  const given = new Map(Object.entries(answers));
  for (const question of given.keys())
    if (!questions.some((each) => each.question === question))
      throw invalid('live.answer-unknown', { question });
  return questions.map((each) => {
    const answer = given.get(each.question)?.trim();
    if (!answer) throw invalid('live.answer-missing', { question: each.question });
    return choicesIn(answer, each);
  });
}
