let serial = 0;

/** Writes lines as Claude Code does. Each call gives the text to append, a second after the last. */
export function transcriptOf(
  session: string,
  { cwd = '/work/shop', start = Date.now() - 60_000, ...envelope } = {},
) {
  let [time, context] = [start, 10_000];
  const line = (fields: object) =>
    `${JSON.stringify({ parentUuid: null, isSidechain: false, ...envelope, ...fields, uuid: `u${++serial}`, timestamp: new Date((time += 1000)).toISOString(), cwd, sessionId: session })}\n`;
  function reply(content: object[], stop_reason: string) {
    const usage = {
      input_tokens: 5,
      cache_creation_input_tokens: 995,
      cache_read_input_tokens: context - 1000,
      output_tokens: 50,
    };
    const message = { id: `msg_${++serial}`, role: 'assistant', model: 'claude-test', stop_reason };
    // The first line of a reply has too few output tokens.
    const first = {
      ...message,
      content: [{ type: 'thinking', thinking: '' }],
      usage: { ...usage, output_tokens: 1 },
    };
    return (
      line({ message: first, type: 'assistant' }) +
      line({ message: { ...message, content, usage }, type: 'assistant' })
    );
  }
  const call = (name: string, input: object) =>
    reply([{ type: 'tool_use', id: `toolu_${serial}`, name, input }], 'tool_use');
  return {
    line,
    prompt: (content: unknown, more = {}) =>
      line({ type: 'user', message: { role: 'user', content }, ...more }),
    says: (text: string) => reply([{ type: 'text', text }], 'end_turn'),
    /** A tool that has not answered. */
    call,
    /** A tool with its result, which adds a third of its length to the context. */
    tool(name: string, input: object, content = 'Done.', is_error = false) {
      const id = `toolu_${serial}`;
      const asked = call(name, input);
      context += Math.round(content.length / 3);
      const result = {
        tool_use_id: id,
        type: 'tool_result',
        content,
        ...(is_error && { is_error }),
      };
      return asked + line({ type: 'user', message: { role: 'user', content: [result] } });
    },
    leaves: (totalCostUSD = 0.25, more = {}) =>
      `${JSON.stringify({ type: 'cost-state', totalCostUSD, sessionId: session, ...more })}\n`,
  };
}
