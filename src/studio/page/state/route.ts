// Which view is open, and on what. It lives in the address, so that reloading and the back button work.
import { signal } from '@preact/signals';

export const VIEWS = ['library', 'view', 'correct', 'animate', 'puppet', 'scene', 'play'] as const;
export type ViewName = (typeof VIEWS)[number];

export interface Route {
  view: ViewName;
  /** Of a character; in the scene view, of a scene. */
  id?: string;
}

function parsed(): Route {
  const [, name, id] = location.hash.split('/');
  return { view: VIEWS.find((view) => view === name) ?? 'library', id: id || undefined };
}

export const route = signal(parsed());
addEventListener('hashchange', () => {
  route.value = parsed();
});

export function addressOf(view: ViewName, id?: string): string {
  return id ? `#/${view}/${id}` : `#/${view}`;
}

export function go(view: ViewName, id?: string): void {
  location.hash = addressOf(view, id);
}
