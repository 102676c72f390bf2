import { signal } from '@preact/signals';
import { messageOf } from '../../../model/errors.js';
import { capitalised } from '../../../model/words.js';

export interface Notice {
  text: string;
  kind: 'done' | 'error';
}

const SHOWN_MILLISECONDS = 5000;

export const notices = signal<Notice[]>([]);

// An error is about the view that it came from.
addEventListener('hashchange', () => {
  notices.value = notices.value.filter(({ kind }) => kind !== 'error');
});

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** What stands for each of the command line's flags under Correct. */
const CONTROLS: Record<string, string> = {
  '--up': 'the facing',
  '--forward': 'the facing',
  '--body': 'the body plan',
  '--height': 'the height',
  '--markers': 'the markers',
};

/** A message of the library's as a sentence, in the Studio's terms. One that starts with a file's name keeps its case. */
export function sentence(message: string): string {
  const own = message.replace(/(?:another )?(--[a-z-]+)/g, (all, flag) => CONTROLS[flag] ?? all);
  const where = own !== message ? ' (under Correct)' : / --[a-z]/.test(own) ? ' (on the command line)' : '';
  return (/^\S+\.\w+:|^$/.test(own) ? own : capitalised(own)) + where;
}

/** An error stays until it is dismissed or its view is left. */
export function notify(text: string, kind: Notice['kind'] = 'done'): void {
  const notice = { text: sentence(text), kind };
  notices.value = [...notices.value.filter((other) => other.text !== notice.text), notice];
  if (kind === 'done') setTimeout(() => dismiss(notice), SHOWN_MILLISECONDS);
}

/** Does what a user asked for, and shows why if it fails. */
export async function attempt<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    notify(messageOf(error), 'error');
    return undefined;
  }
}
